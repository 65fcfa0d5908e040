import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '../../../common/database/index.js';
import { SYSTEM_ACTOR } from '../../audit/index.js';
import { ReleaseRepository, ReleaseSwitch } from '../../policy/index.js';
import { ErrorBudgetsService } from '../../slo/index.js';
import type { CandidateDecision } from '../entities/decision.entity.js';
import type { Reason } from '../grading/objection.js';
import { CanaryStage } from './canary-stage.js';
import { judgeComparisons } from './comparison.js';
import { DecisionStore } from './decision-store.js';
import { OfflineStages } from './offline-stages.js';
import {
  failed,
  isOpen,
  passed,
  reasonsIn,
  type Stage,
  type StageOutcome,
  withOutcome,
} from './stages.js';

/**
 * Takes the open decision through its stages in order, until one must wait for evaluations or live
 * tasks.
 */
@Injectable()
export class ReleaseGate {
  constructor(
    private readonly db: Database,
    private readonly decisions: DecisionStore,
    private readonly offline: OfflineStages,
    private readonly canary: CanaryStage,
    private readonly budgets: ErrorBudgetsService,
    private readonly releases: ReleaseRepository,
    private readonly pointers: ReleaseSwitch,
  ) {}

  /** Advances the open decision, if there is one. Any process may call this at any time. */
  async advance(): Promise<void> {
    if (!(await this.decisions.findOpen(this.db))) return;
    await this.decisions.underLock(async (tx, now) => {
      const decision = await this.decisions.findOpen(tx);
      if (decision) await this.runStages(tx, decision, now);
    });
  }

  /**
   * Judges the open stages in order. After a failure no new stage starts, but those that are
   * already running are still judged.
   */
  async runStages(tx: Transaction, decision: CandidateDecision, now: Date): Promise<void> {
    const hasFailed = () => reasonsIn(decision.stages).length > 0;
    for (const stage of decision.stages.filter(isOpen)) {
      if (stage.status === 'pending' && hasFailed()) return this.reject(tx, decision, now);
      const outcome = await this.judge(tx, decision, stage, now);
      decision.stages = withOutcome(decision.stages, stage.name, outcome);
      if (outcome.status === 'running') return this.decisions.save(tx, decision);
    }
    return hasFailed() ? this.reject(tx, decision, now) : this.promote(tx, decision, now);
  }

  /**
   * Returns the reasons to block while the error budget has frozen releases, unless the operator
   * has overridden the freeze.
   */
  async freezeObjections(tx: Transaction, decision: CandidateDecision): Promise<Reason[]> {
    const budget = await this.budgets.current(tx);
    if (!budget.frozen) return [];
    decision.errorBudget = budget;
    const detail =
      'Releases are frozen. To pass a fix through, give a reason to override the freeze.';
    return decision.terms.freezeOverride ? [] : budget.reasons.map((code) => ({ code, detail }));
  }

  private async judge(tx: Transaction, decision: CandidateDecision, stage: Stage, now: Date) {
    switch (stage.name) {
      case 'cases':
      case 'security':
        return this.offline.judge(tx, stage.name, stage.evaluationIds);
      case 'retrieval':
        decision.comparisons = await this.offline.compare(tx, decision, stage.evaluationIds);
        return this.offline.judge(tx, stage.name, stage.evaluationIds);
      case 'replay':
        return this.offline.replay(tx, decision, stage);
      case 'canary':
        return this.canary.judge(tx, decision, now);
      case 'comparison':
        return judgeComparisons(decision.comparisons);
      default:
        return this.judgePromotion(tx, decision);
    }
  }

  private async judgePromotion(
    tx: Transaction,
    decision: CandidateDecision,
  ): Promise<StageOutcome> {
    const objections = await this.freezeObjections(tx, decision);
    if ((await this.releases.pointers(tx)).activeReleaseId !== decision.baselineReleaseId) {
      objections.push(BASELINE_REPLACED);
    }
    if (objections.length > 0) return failed(objections);
    return passed(
      `It is the active release${decision.errorBudget ? ', in spite of a freeze' : ''}.`,
    );
  }

  private async promote(tx: Transaction, decision: CandidateDecision, now: Date): Promise<void> {
    const { id: decisionId, releaseId, requestedBy: actor } = decision;
    await this.pointers.activate(tx, releaseId, { actor, decisionId });
    decision.servingSince ??= now;
    await this.decisions.close(tx, decision, { status: 'promoted', actor, now });
  }

  /**
   * Closes a failed decision. A canary that regressed is rolled back for good, while one that only
   * lacked traffic may be promoted again.
   */
  private async reject(tx: Transaction, decision: CandidateDecision, now: Date): Promise<void> {
    const { id: decisionId, releaseId } = decision;
    const cause = { actor: SYSTEM_ACTOR, decisionId };
    const regressed =
      decision.status === 'canary' &&
      reasonsIn(decision.stages).some((code) => code.endsWith('_REGRESSION'));
    if (regressed) await this.pointers.rollBack(tx, releaseId, cause);
    else if (decision.status === 'canary') await this.pointers.clearCanary(tx, releaseId, cause);
    const status = regressed ? 'rolled_back' : 'refused';
    await this.decisions.close(tx, decision, { status, actor: SYSTEM_ACTOR, now });
  }
}

export const BASELINE_REPLACED = {
  code: 'RELEASE_CONFLICT',
  detail: 'The release that it was compared with is no longer active. Promote it again.',
};
