import type { Sli } from '../classification/classify.js';
import type { SloRule } from '../entities/slo-rule.entity.js';
import type { RuleBook } from '../rules/rule-book.js';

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

export interface Standing {
  eligible: number;
  good: number;
  bad: number;
  excluded: number;
  attained: number | null;
  budget: number;
  remaining: number;
  burnRate: number;
}

/** Each task adds to the budget by its own rule's target, so a new target neither ends nor starts a freeze. */
export function standingOf(sli: Sli, counts: Counts[], book: RuleBook): Standing {
  const own = counts.filter((row) => row.sli === sli);
  const total = (of: (row: Counts) => number) => own.reduce((sum, row) => sum + of(row), 0);
  const good = total((row) => row.good);
  const bad = total((row) => row.bad);
  const eligible = good + bad;
  const allowed = total(
    (row) => (row.good + row.bad) * (1 - book.version(row.ruleVersion)[`${sli}Target`]),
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

/** A fast burn must show over the hour, and over five minutes too, so that it ends soon after its cause. */
export function freezeReasons(
  rule: SloRule,
  { window, hour, fiveMinutes }: Record<'window' | 'hour' | 'fiveMinutes', Standing>,
): FreezeReason[] {
  const holds: Record<FreezeReason, boolean> = {
    ERROR_BUDGET_SPENT: window.bad >= rule.minimumBadTasks && window.remaining <= 0,
    ERROR_BUDGET_BURNING_FAST:
      hour.bad >= rule.minimumBadTasks &&
      Math.min(hour.burnRate, fiveMinutes.burnRate) >= rule.fastBurnRate,
  };
  return FREEZE_REASONS.filter((reason) => holds[reason]);
}
