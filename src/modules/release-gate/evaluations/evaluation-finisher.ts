import { Injectable } from '@nestjs/common';
import { sql, type Transaction } from '../../../common/database/index.js';
import { SYSTEM_ACTOR } from '../../audit/index.js';
import { CorpusPublisher } from '../../corpus/index.js';
import { Outbox } from '../../outbox/index.js';
import { modelsInUse, ReleaseRepository } from '../../policy/index.js';
import { Evaluation } from '../entities/evaluation.entity.js';
import { Trial } from '../entities/trial.entity.js';
import type { Reason } from '../grading/objection.js';
import type { Baseline } from '../grading/regressions.js';
import { judge, judgeInvalidSuite, type Verdict } from '../grading/verdict.js';
import { EvaluationStore } from './evaluation-store.js';
import { EVIDENCE_READY } from './topics.js';

/**
 * Gives an evaluation its verdict, exactly once. The same transaction publishes or rejects a held
 * corpus version, and notifies the gate.
 */
@Injectable()
export class EvaluationFinisher {
  constructor(
    private readonly store: EvaluationStore,
    private readonly releases: ReleaseRepository,
    private readonly publisher: CorpusPublisher,
    private readonly outbox: Outbox,
  ) {}

  /**
   * Resolves to false while the evaluation has an ungraded trial, or its baseline has no verdict.
   */
  async finishIfComplete(tx: Transaction, { id, baselineId }: Evaluation): Promise<boolean> {
    if (await tx.orm.existsBy(Trial, { evaluationId: id, graded: false })) return false;
    const baseline = baselineId && (await tx.orm.findOneBy(Evaluation, { id: baselineId }));
    if (baseline && !baseline.verdict) return false;
    await this.finish(tx, id, []);
    return true;
  }

  /** Ends an evaluation early, with a verdict that blocks. */
  abandon(tx: Transaction, evaluationId: string, code: string, detail: string): Promise<void> {
    return this.finish(tx, evaluationId, [{ code, detail }]);
  }

  private async finish(tx: Transaction, id: string, raised: Reason[]) {
    const lock = { mode: 'for_no_key_update' } as const;
    const evaluation = await tx.orm.findOneOrFail(Evaluation, { where: { id }, lock });
    if (evaluation.verdict) return;
    const results = await this.store.results(tx, [id]);
    const stage = evaluation.suiteId ? 'cases' : 'replay';
    const verdict =
      results.length === 0
        ? judgeInvalidSuite('The suite has no cases.')
        : judge(results, {
            baseline: await this.baselineOf(tx, evaluation),
            // Past tasks have no expected answers, so they are only compared with the baseline.
            minRight: stage === 'replay' ? 0 : evaluation.minRight,
            raised: raised.map((reason) => ({ ...reason, stage })),
          });
    await tx.run(sql`
      UPDATE evaluations SET verdict = ${verdict}, finished_at = now() WHERE id = ${id}`);
    if (evaluation.holdsCorpus) await this.settleCorpus(tx, evaluation, verdict);
    const { decisionId } = evaluation;
    if (decisionId) await this.outbox.send(tx, EVIDENCE_READY, { decisionId });
  }

  private async baselineOf(tx: Transaction, evaluation: Evaluation): Promise<Baseline | undefined> {
    if (!evaluation.baselineId) return undefined;
    const baseline = await tx.orm.findOneByOrFail(Evaluation, { id: evaluation.baselineId });
    const releases = [
      await this.releases.load(baseline.releaseId, tx),
      await this.releases.load(evaluation.releaseId, tx),
    ];
    return {
      results: await this.store.results(tx, [baseline.id]),
      noisy: releases.some((release) => modelsInUse(release).chat),
      byWords: evaluation.byWords === true,
    };
  }

  private async settleCorpus(tx: Transaction, evaluation: Evaluation, verdict: Verdict) {
    const { id, projectId, corpus } = evaluation;
    if (!corpus) return;
    if (verdict.allowed) {
      await this.publisher.makeLive(tx, projectId, corpus, SYSTEM_ACTOR);
    } else {
      const reason = `${verdict.reasons.join(', ')}. See: footnote evaluation show ${id}`;
      await this.publisher.turnDown(tx, projectId, corpus, reason);
    }
  }
}
