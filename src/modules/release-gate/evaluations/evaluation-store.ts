import { Injectable } from '@nestjs/common';
import { type Queryable, sql, type Transaction } from '../../../common/database/index.js';
import { newId } from '../../../common/ids.js';
import { Outbox } from '../../outbox/index.js';
import { roleOf } from '../cases/case-traits.js';
import { Evaluation } from '../entities/evaluation.entity.js';
import type { Suite } from '../entities/suite.entity.js';
import { type CaseIdentity, type CaseResult, notRun } from '../grading/case-result.js';
import { SuiteStore } from '../suites/suite-store.js';
import { ADVANCE_EVALUATION } from './topics.js';

type OptionalField = 'corpus' | 'decisionId' | 'holdsCorpus' | 'minRight';

export interface EvaluationPlan
  extends
    Pick<Evaluation, 'projectId' | 'releaseId' | 'asker'>,
    Partial<Pick<Evaluation, OptionalField>> {
  /** A suite, or past tasks. */
  cases: Suite | CaseIdentity[];
  /** The release or corpus version to run the same cases on, for comparison. */
  baseline?: Partial<Pick<Evaluation, 'releaseId' | 'corpus'>>;
}

/** Stores new evaluations, queues them for the workers, and reads their results. */
@Injectable()
export class EvaluationStore {
  constructor(
    private readonly suites: SuiteStore,
    private readonly outbox: Outbox,
  ) {}

  /**
   * Begins an evaluation and its baseline, if it has one. Resolves to the id of the candidate's.
   */
  async begin(tx: Transaction, plan: EvaluationPlan): Promise<string> {
    const cases = Array.isArray(plan.cases) ? plan.cases : await this.casesOf(tx, plan.cases);
    const baselinePlan = { ...plan, ...plan.baseline, holdsCorpus: false };
    const baselineId = plan.baseline ? await this.insert(tx, baselinePlan, cases, null) : null;
    return this.insert(tx, plan, cases, baselineId);
  }

  async results(db: Queryable, evaluationIds: string[]): Promise<CaseResult[]> {
    const rows = await db.rows<{ result: CaseResult }>(sql`
      SELECT result FROM evaluation_trials WHERE evaluation_id = ANY(${evaluationIds})
      ORDER BY evaluation_id, position`);
    return rows.map(({ result }) => result);
  }

  private async casesOf(tx: Transaction, suite: Suite): Promise<CaseIdentity[]> {
    return (await this.suites.cases(tx, suite)).map(({ caseId, testCase }) => ({
      caseId,
      role: testCase ? roleOf(testCase) : 'normal',
      severity: testCase?.severity ?? 'normal',
    }));
  }

  private async insert(
    tx: Transaction,
    plan: EvaluationPlan,
    cases: CaseIdentity[],
    baselineId: string | null,
  ): Promise<string> {
    const { projectId, releaseId, asker, corpus, decisionId, holdsCorpus = false, minRight } = plan;
    const evaluationId = newId('evaluation');
    const suiteId = Array.isArray(plan.cases) ? null : plan.cases.suiteId;
    const row = {
      projectId,
      suiteId,
      releaseId,
      corpus,
      asker,
      baselineId,
      decisionId,
      holdsCorpus,
      minRight,
    };
    await tx.orm.insert(Evaluation, { id: evaluationId, ...row });
    const results = cases.map((identity) => notRun(identity, 'NOT_RUN'));
    await tx.run(sql`
      INSERT INTO evaluation_trials (evaluation_id, position, result)
      SELECT ${evaluationId}, ordinality - 1, value
      FROM jsonb_array_elements(${JSON.stringify(results)}) WITH ORDINALITY`);
    await this.outbox.send(tx, ADVANCE_EVALUATION, { evaluationId });
    return evaluationId;
  }
}
