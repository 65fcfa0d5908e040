import type { Sli } from '../classification/classify.js';
import type { SloRule } from '../entities/slo-rule.entity.js';
import type { RuleHistory } from '../rules/rule-history.js';

export const FREEZE_REASONS = ['ERROR_BUDGET_SPENT', 'ERROR_BUDGET_BURNING_FAST'] as const;
export type FreezeReason = (typeof FREEZE_REASONS)[number];

/** `1 - 0.9` is a little under 0.1, which must not round a task off the budget. */
const FLOAT_SLACK = 1e-6;

export interface Counts {
  sli: Sli;
  ruleVersion: number;
  good: number;
  bad: number;
  excluded: number;
}

export interface BudgetStatus {
  eligible: number;
  good: number;
  bad: number;
  excluded: number;
  attained: number | null;
  budget: number;
  remaining: number;
  burnRate: number;
}

/**
 * Computes an SLI's budget and burn rate. Each task adds to the budget by its own rule's target, so
 * a new target neither ends nor starts a freeze.
 */
export function budgetStatusOf(sli: Sli, counts: Counts[], rules: RuleHistory): BudgetStatus {
  const rows = counts.filter((row) => row.sli === sli);
  const total = (countOf: (row: Counts) => number) =>
    rows.reduce((sum, row) => sum + countOf(row), 0);
  const good = total((row) => row.good);
  const bad = total((row) => row.bad);
  const eligible = good + bad;
  const allowed = total(
    (row) => (row.good + row.bad) * (1 - rules.version(row.ruleVersion)[`${sli}Target`]),
  );
  const budget = Math.floor(allowed + FLOAT_SLACK);
  return {
    eligible,
    good,
    bad,
    excluded: total((row) => row.excluded),
    attained: eligible > 0 ? good / eligible : null,
    budget,
    remaining: budget - bad,
    burnRate: eligible > 0 ? Math.round((bad / allowed) * 1000) / 1000 : 0,
  };
}

/**
 * Returns the reasons to freeze releases. A fast burn must show over both an hour and five minutes,
 * so that the freeze ends soon after its cause.
 */
export function freezeReasons(
  rule: SloRule,
  { window, hour, fiveMinutes }: Record<'window' | 'hour' | 'fiveMinutes', BudgetStatus>,
): FreezeReason[] {
  const applies: Record<FreezeReason, boolean> = {
    ERROR_BUDGET_SPENT: window.bad >= rule.minimumBadTasks && window.remaining <= 0,
    ERROR_BUDGET_BURNING_FAST:
      hour.bad >= rule.minimumBadTasks &&
      Math.min(hour.burnRate, fiveMinutes.burnRate) >= rule.fastBurnRate,
  };
  return FREEZE_REASONS.filter((reason) => applies[reason]);
}
