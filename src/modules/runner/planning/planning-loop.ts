import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import type { ReasonCode } from '../../handoff/index.js';
import type { ReportProposal } from '../../planners/index.js';
import type { Release } from '../../policy/index.js';
import type { Evidence } from '../../retrieval/index.js';
import { EffectLedger, RunFence, RunFenced, withCall } from '../../tools/index.js';
import { RunInterrupted } from '../run-failure.js';
import type { Run } from '../run.js';
import type { PlanningState } from './planning-state.js';
import { PlanningStateLoader } from './planning-state-loader.js';
import { ToolCalls } from './tool-calls.js';
import type { HandoffRequest } from './human-review.js';
import { PlannerCalls } from './planner-calls.js';
import { BudgetExhaustion } from './budget-exhaustion.js';

export type Plan =
  { kind: 'report'; proposal: ReportProposal; evidence: Evidence } | HandoffRequest;

/**
 * Alternates between the planner and its tool calls, until the planner reports or the task needs
 * human review.
 */
@Injectable()
export class PlanningLoop {
  constructor(
    private readonly db: Database,
    private readonly states: PlanningStateLoader,
    private readonly planner: PlannerCalls,
    private readonly calls: ToolCalls,
    private readonly exhaustion: BudgetExhaustion,
    private readonly ledger: EffectLedger,
    private readonly fence: RunFence,
  ) {}

  async run(run: Run, release: Release, found: Evidence): Promise<Plan> {
    const state = await this.states.load(run, release, found);
    try {
      const ending = await this.loop(state);
      const { evidence } = state.pool;
      return typeof ending === 'string'
        ? { kind: 'handoff', reasonCode: ending, evidence: evidence.passages }
        : { kind: 'report', proposal: ending, evidence };
    } catch (error) {
      if (error instanceof RunFenced) throw new RunInterrupted(error.code);
      throw error;
    }
  }

  private async loop(state: PlanningState): Promise<ReportProposal | ReasonCode> {
    const hasUnknownEffect =
      state.entry.steps.length > 0 && (await this.ledger.hasUnknown(this.db, state.run.task.id));
    if (hasUnknownEffect) return 'UNKNOWN_EFFECT';
    await this.planner.recallNotes(state);
    await this.journalRewrites(state);

    while (!state.entry.report) {
      const last = state.entry.steps.at(-1);
      if (last?.outcome === null) {
        const needsPerson = await this.calls.execute(state, last);
        await this.journal(state);
        if (needsPerson) return needsPerson;
        continue;
      }
      const spent = state.checkBudget();
      if (spent) return this.exhaustion.conclude(state, spent);
      await this.propose(state);
    }
    return state.entry.report;
  }

  private async propose(state: PlanningState): Promise<void> {
    try {
      const proposal = await state.run.step('planner', 'planning', () =>
        state.spendTimeOn(() => this.planner.next(state)),
      );
      state.spend({ steps: 1 });
      state.entry =
        proposal.kind === 'tool'
          ? withCall(state.entry, proposal)
          : { ...state.entry, report: proposal };
    } finally {
      // A failed call to a model is journaled too, since it counts against the budget. A step
      // without a model costs nothing to repeat.
      if (this.planner.usesModel(state)) await this.journal(state);
    }
  }

  /**
   * Saves the rewrites, so that a later run or a replay searches for the same words without calling
   * the model again.
   */
  private async journalRewrites(state: PlanningState): Promise<void> {
    if (!state.run.rewrites?.length || state.entry.rewrites) return;
    state.chargeSearches();
    await this.journal(state);
  }

  private journal(state: PlanningState): Promise<void> {
    return this.fence.record(state.run.task, state.snapshot());
  }
}
