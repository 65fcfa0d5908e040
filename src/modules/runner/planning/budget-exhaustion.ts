import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { isVisitor } from '../../auth/index.js';
import { Handoffs } from '../../handoff/index.js';
import type { ReportProposal } from '../../planners/index.js';
import { budgetStatus, findTool, type Release } from '../../policy/index.js';
import type { Evidence } from '../../retrieval/index.js';
import { Journal } from '../../tools/index.js';
import type { Run } from '../run.js';
import { type PlanningState, stepLimit } from './planning-state.js';
import { PlannerCalls } from './planner-calls.js';

export const NOTHING_SEARCHED: Evidence = {
  mode: 'sparse',
  candidates: [],
  passages: [],
  spans: [],
  confidence: 0,
  unknownTerms: [],
  degradations: [],
};

/** How a run ends when its budget allows no further step. */
@Injectable()
export class BudgetExhaustion {
  constructor(
    private readonly db: Database,
    private readonly journal: Journal,
    private readonly planner: PlannerCalls,
    private readonly handoffs: Handoffs,
  ) {}

  /**
   * Whether earlier attempts have used up the budget, so that this run should not search. A run
   * that can still give a journaled report or a partial result does search, since it needs evidence
   * for them.
   */
  async skipsSearch(run: Run, release: Release): Promise<boolean> {
    const { bundle } = release;
    if (run.task.attempt === 1 || bundle.budgets.whenSpent === 'handoff') return false;
    const entry = await this.journal.read(this.db, run.task.id);
    if (!entry || entry.report) return false;
    if (entry.steps.some(({ call }) => findTool(bundle, call.tool)?.effectful)) return false;
    const budgets = { ...bundle.budgets, maxSteps: stepLimit(run, release) };
    return budgetStatus(entry.spend, budgets).level === 'spent';
  }

  /**
   * Ends the planning. A partial result, which is a completed side effect or an answer that the
   * rule-based planner can quote, may go to a reviewer.
   */
  async conclude(state: PlanningState, code: string): Promise<ReportProposal | 'BUDGET_SPENT'> {
    const { run, release, entry } = state;
    run.addToTrace({ step: 'budget', code });
    run.degrade('BUDGET_SPENT');
    const acted = entry.steps.some(
      ({ call, outcome }) =>
        outcome?.status === 'succeeded' && findTool(release.bundle, call.tool)?.effectful,
    );
    if (acted || release.bundle.budgets.whenSpent === 'handoff') {
      const proposal = await this.planner.withoutModel(state);
      const quoted =
        proposal.kind === 'report' && proposal.claims.length > 0 ? proposal : undefined;
      const needsPerson =
        !isVisitor(run.task.caller) &&
        !(await this.handoffs.wasApproved(run.environment.reviewedTaskId, 'BUDGET_SPENT'));
      if (needsPerson && (acted || quoted)) return 'BUDGET_SPENT';
      if (quoted) return quoted;
    }
    return {
      kind: 'report',
      claims: [],
      reason: 'The budget of this task ran out before an answer was found.',
      ...(run.task.request.output.format === 'claim-check-v1' && {
        verdict: 'not_enough_evidence',
      }),
    };
  }
}
