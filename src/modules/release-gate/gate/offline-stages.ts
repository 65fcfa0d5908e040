import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import type { Transaction } from '../../../common/database/index.js';
import { INTERNAL_PROJECT } from '../../auth/index.js';
import type { PinnedSuite } from '../built-in/built-in-suite.js';
import type { Candidacy } from '../entities/decision.entity.js';
import { Evaluation } from '../entities/evaluation.entity.js';
import { systemAdminOf } from '../evaluations/askers.js';
import { type EvaluationPlan, Evaluations } from '../evaluations/evaluations.js';
import type { CaseResult } from '../grading/case-result.js';
import type { OfflineStage } from '../grading/objection.js';
import { PastTasks } from '../replay/past-tasks.js';
import { compare, type Sample } from './comparison.js';
import { summaryOf } from './stage-summaries.js';
import { failed, passed, running, skipped, type Stage, type StageOutcome } from './stages.js';

const GAPS = ['NO_VALID_EVALUATION_RUNS', 'MISSING_CASES', 'TOO_MANY_INVALID_RUNS'];

export type GateSuite = PinnedSuite & { minRight?: number | null };

/** The stages that rest on evaluations, each made on the candidate and on the active release. */
@Injectable()
export class OfflineStages {
  constructor(
    private readonly evaluations: Evaluations,
    private readonly pastTasks: PastTasks,
  ) {}

  /** One run of the suites is the evidence of three stages. */
  async beginSuites(tx: Transaction, decision: Candidacy, suites: GateSuite[]) {
    const evaluationIds = [];
    for (const { suite, ...pinned } of suites) {
      evaluationIds.push(
        await this.begin(tx, decision, suite.projectId, { cases: suite, ...pinned }),
      );
    }
    return { ...running('The suites are running.'), evaluationIds };
  }

  async replay(tx: Transaction, decision: Candidacy, stage: Stage): Promise<StageOutcome> {
    if (stage.status === 'running') return this.judge(tx, 'replay', stage.evaluationIds);
    const cases = await this.pastTasks.latest(tx);
    if (cases.length === 0) return skipped('No task has ended yet.');
    const evaluationId = await this.begin(tx, decision, INTERNAL_PROJECT, { cases });
    return {
      ...running('Past tasks are being replayed.'),
      evaluationIds: [evaluationId],
    };
  }

  async judge(tx: Transaction, name: OfflineStage, evaluationIds: string[]): Promise<StageOutcome> {
    const evaluations = await tx.orm.findBy(Evaluation, { id: In(evaluationIds) });
    if (evaluations.some(({ verdict }) => !verdict)) return running('Its cases are running.');
    const objections = evaluations.flatMap(({ verdict, corpus }) =>
      (verdict?.objections ?? [])
        .filter(({ stage }) => stage === name)
        .map(({ code, detail }) => ({
          code,
          detail: corpus ? `${corpus.scope}: ${detail}` : detail,
        })),
    );
    if (objections.length > 0) return failed(objections);
    // Gaps are held against the first stage, and the others must not pass on what is left.
    const hasGaps = evaluations.some(({ verdict }) =>
      verdict?.reasons.some((code) => GAPS.includes(code)),
    );
    if (hasGaps) return skipped('Too few of its cases had a valid run.');
    return passed(summaryOf(name, await this.evaluations.results(tx, evaluationIds)));
  }

  async compare(tx: Transaction, { terms }: Candidacy, evaluationIds: string[]) {
    const evaluations = await tx.orm.findBy(Evaluation, { id: In(evaluationIds) });
    const baselineIds = evaluations.flatMap(({ baselineId }) => baselineId ?? []);
    const candidate = samplesOf(await this.evaluations.results(tx, evaluationIds));
    const baseline = samplesOf(await this.evaluations.results(tx, baselineIds));
    return compare({ source: 'suites', baseline, candidate }, terms);
  }

  private begin(
    tx: Transaction,
    { id, releaseId, baselineReleaseId }: Candidacy,
    projectId: string,
    plan: Pick<EvaluationPlan, 'cases' | 'corpus' | 'minRight'>,
  ): Promise<string> {
    return this.evaluations.begin(tx, {
      ...plan,
      projectId,
      asker: systemAdminOf(projectId),
      releaseId,
      decisionId: id,
      baseline: { releaseId: baselineReleaseId },
    });
  }
}

/** Attacks and faults are scripted, so only normal cases are like live tasks. */
function samplesOf(results: CaseResult[]): Sample[] {
  return results.flatMap(({ role, outcome, measures }) =>
    role === 'normal' && measures
      ? [{ ...measures, good: outcome === 'passed', broke: measures.status === 'failed' }]
      : [],
  );
}
