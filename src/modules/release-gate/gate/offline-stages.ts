import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import type { Transaction } from '../../../common/database/index.js';
import { INTERNAL_PROJECT } from '../../auth/index.js';
import type { PinnedSuite } from '../built-in/built-in-suite.js';
import type { CandidateDecision } from '../entities/decision.entity.js';
import { Evaluation } from '../entities/evaluation.entity.js';
import { systemAdminOf } from '../evaluations/principals.js';
import { type EvaluationPlan, EvaluationStore } from '../evaluations/evaluation-store.js';
import type { CaseResult } from '../grading/case-result.js';
import type { OfflineStage } from '../grading/objection.js';
import { PastTaskSampler } from '../replay/past-task-sampler.js';
import { compare, type Sample } from './comparison.js';
import { summaryOf } from './stage-summaries.js';
import { failed, passed, running, skipped, type Stage, type StageOutcome } from './stages.js';

const INCOMPLETE_CODES = ['NO_VALID_EVALUATION_RUNS', 'MISSING_CASES', 'TOO_MANY_INVALID_RUNS'];

export type GateSuite = PinnedSuite & { minRight?: number | null };

/**
 * Runs and judges the stages that use evaluations. Each evaluation runs on both the candidate and
 * the active release.
 */
@Injectable()
export class OfflineStages {
  constructor(
    private readonly store: EvaluationStore,
    private readonly pastTasks: PastTaskSampler,
  ) {}

  /**
   * Begins one evaluation for each suite. The cases, security and retrieval stages all use them.
   */
  async beginSuites(tx: Transaction, decision: CandidateDecision, suites: GateSuite[]) {
    const evaluationIds = [];
    for (const { suite, ...pinned } of suites) {
      evaluationIds.push(
        await this.begin(tx, decision, suite.projectId, { cases: suite, ...pinned }),
      );
    }
    return { ...running('The suites are running.'), evaluationIds };
  }

  async replay(tx: Transaction, decision: CandidateDecision, stage: Stage): Promise<StageOutcome> {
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
    // Missing or invalid runs fail the first stage. The later stages must not pass on the runs that
    // remain.
    const isIncomplete = evaluations.some(({ verdict }) =>
      verdict?.reasons.some((code) => INCOMPLETE_CODES.includes(code)),
    );
    if (isIncomplete) return skipped('Too few of its cases had a valid run.');
    return passed(summaryOf(name, await this.store.results(tx, evaluationIds)));
  }

  async compare(tx: Transaction, { terms }: CandidateDecision, evaluationIds: string[]) {
    const evaluations = await tx.orm.findBy(Evaluation, { id: In(evaluationIds) });
    const baselineIds = evaluations.flatMap(({ baselineId }) => baselineId ?? []);
    const candidate = samplesOf(await this.store.results(tx, evaluationIds));
    const baseline = samplesOf(await this.store.results(tx, baselineIds));
    return compare({ source: 'suites', baseline, candidate }, terms);
  }

  private begin(
    tx: Transaction,
    { id, releaseId, baselineReleaseId }: CandidateDecision,
    projectId: string,
    plan: Pick<EvaluationPlan, 'cases' | 'corpus' | 'minRight'>,
  ): Promise<string> {
    return this.store.begin(tx, {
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
