import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { ReleaseRepository } from '../../policy/index.js';
import { ModelReadiness, type Readiness } from '../../retrieval/index.js';
import { TaskRows } from '../../tasks/index.js';
import { Evaluation } from '../entities/evaluation.entity.js';
import { Evaluations } from './evaluations.js';

/** A version that was published a moment ago has no vectors yet, and a small change soon will. */
const WORTH_WAITING = { forMs: 45_000, forChunks: 500 };

/**
 * Decides once, for an evaluation and its baseline together, whether both do without built-in
 * models. They do if either side lacks a model or vectors, so that neither has the advantage.
 */
@Injectable()
export class EqualTerms {
  constructor(
    private readonly db: Database,
    private readonly releases: ReleaseRepository,
    private readonly tasks: TaskRows,
    private readonly evaluations: Evaluations,
    private readonly readiness: ModelReadiness,
  ) {}

  /** The evaluation with `byWords` set, or null while that is worth waiting for. */
  async settle(evaluation: Evaluation): Promise<Evaluation | null> {
    if (evaluation.byWords !== null) return evaluation;
    const { id, baselineId, createdAt } = evaluation;
    const sides = await this.db.orm.findBy(Evaluation, [
      { id },
      { id: baselineId ?? id },
      { baselineId: id },
    ]);
    // A lone replay is compared with its own task, whose models' replies were recorded.
    const judged = sides.length === 1 && !evaluation.corpus ? [] : sides;
    const found = (await Promise.all(judged.map((side) => this.readinessOf(side)))).flat();
    const unready = found.filter(({ status }) => status !== 'ready' && status !== 'unused');
    const mayWait = Date.now() - Number(createdAt) < WORTH_WAITING.forMs;
    if (mayWait && unready.length > 0 && unready.every(isNearlyReady)) return null;
    await this.db.statement((tx) =>
      tx.run(sql`
        UPDATE evaluations SET by_words = ${unready.length > 0} WHERE id IN (
          SELECT id FROM evaluations WHERE id = ANY(${sides.map((side) => side.id)})
            AND by_words IS NULL ORDER BY id FOR NO KEY UPDATE)`),
    );
    return this.db.orm.findOneBy(Evaluation, { id });
  }

  private async readinessOf(side: Evaluation): Promise<Readiness | []> {
    const { models } = await this.releases.load(side.releaseId);
    if (models.builtIn.length === 0) return [];
    return this.readiness.of({ ...models, embedding: null }, await this.corporaOf(side));
  }

  private async corporaOf({ id, corpus }: Evaluation) {
    if (corpus) return [corpus];
    const taskIds = (await this.evaluations.results(this.db, [id])).map(({ caseId }) => caseId);
    const tasks = await this.tasks.findMany(taskIds);
    return tasks.flatMap(({ corpora }) => corpora);
  }
}

function isNearlyReady({ status, models }: Readiness): boolean {
  const lacking = models.reduce(
    (sum, it) => sum + (it.totalChunks ?? 0) - (it.embeddedChunks ?? 0),
    0,
  );
  const hasWeights = models.every((it) => it.status === 'ready' || it.status === 'embedding');
  return status === 'preparing' && hasWeights && lacking <= WORTH_WAITING.forChunks;
}
