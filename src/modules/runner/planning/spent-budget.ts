import { Injectable } from '@nestjs/common';
import { Handoffs } from '../../handoff/index.js';
import type { ReportProposal } from '../../planners/index.js';
import { findTool } from '../../policy/index.js';
import type { Deliberation } from './deliberation.js';
import { Proposals } from './proposals.js';

/** How a run ends when its budget allows no further step. */
@Injectable()
export class SpentBudget {
  constructor(
    private readonly proposals: Proposals,
    private readonly handoffs: Handoffs,
  ) {}

  /** A partial result is an effect that was made, or an answer that could be quoted with no model. */
  async conclude(state: Deliberation, code: string): Promise<ReportProposal | 'BUDGET_SPENT'> {
    const { run, release, entry } = state;
    run.note({ step: 'budget', code });
    run.degrade('BUDGET_SPENT');
    const acted = entry.steps.some(
      ({ call, outcome }) =>
        outcome?.status === 'succeeded' && findTool(release.bundle, call.tool)?.effectful,
    );
    if (acted || release.bundle.budgets.whenSpent === 'handoff') {
      const proposal = await this.proposals.withoutModel(state);
      const quoted =
        proposal.kind === 'report' && proposal.claims.length > 0 ? proposal : undefined;
      const approved = await this.handoffs.wasApproved(run.task, 'BUDGET_SPENT');
      if (!approved && (acted || quoted)) return 'BUDGET_SPENT';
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
