import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { ReleaseRepository } from '../../policy/index.js';
import { ModelReadiness, type Readiness } from '../../retrieval/index.js';
import { TaskRows } from '../../tasks/index.js';
import { Evaluation } from '../entities/evaluation.entity.js';
import { EvaluationStore } from './evaluation-store.js';

/**
 * A version that was just published has no vectors yet. An evaluation waits for them if few chunks
 * are missing.
 */
const EMBEDDING_WAIT = { maxMs: 45_000, maxChunks: 500 };

/**
 * Decides once, for an evaluation and its baseline together, whether both search by words alone.
 * They do if either side lacks a built-in model or vectors, so that the comparison is fair.
 */
@Injectable()
export class SearchModeSelector {
  constructor(
    private readonly db: Database,
    private readonly releases: ReleaseRepository,
    private readonly tasks: TaskRows,
    private readonly store: EvaluationStore,
    private readonly readiness: ModelReadiness,
  ) {}

  /** Resolves to the evaluation with `byWords` set, or to null while it should wait for vectors. */
  async select(evaluation: Evaluation): Promise<Evaluation | null> {
    if (evaluation.byWords !== null) return evaluation;
    const { id, baselineId, createdAt } = evaluation;
    const sides = await this.db.orm.findBy(Evaluation, [
      { id },
      { id: baselineId ?? id },
      { baselineId: id },
    ]);
    // A replay with no baseline needs no models, because its task's model replies were recorded.
    const judged = sides.length === 1 && !evaluation.corpus ? [] : sides;
    const found = (await Promise.all(judged.map((side) => this.readinessOf(side)))).flat();
    const unready = found.filter(({ status }) => status !== 'ready' && status !== 'unused');
    const mayWait = Date.now() - Number(createdAt) < EMBEDDING_WAIT.maxMs;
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
    const taskIds = (await this.store.results(this.db, [id])).map(({ caseId }) => caseId);
    const tasks = await this.tasks.findMany(taskIds);
    return tasks.flatMap(({ corpora }) => corpora);
  }
}

function isNearlyReady({ status, models }: Readiness): boolean {
  const missingChunks = models.reduce(
    (sum, model) => sum + (model.totalChunks ?? 0) - (model.embeddedChunks ?? 0),
    0,
  );
  const hasWeights = models.every(
    (model) => model.status === 'ready' || model.status === 'embedding',
  );
  return status === 'preparing' && hasWeights && missingChunks <= EMBEDDING_WAIT.maxChunks;
}
