import { DAY, MINUTE } from '../../../common/durations.js';
import type { SloRule } from '../entities/slo-rule.entity.js';
import type { RuleHistory } from '../rules/rule-history.js';
import { roundDown, type Span } from '../time.js';

/**
 * Returns the budget window that ends at `at`, or else now, in whole minutes. The current window
 * includes the minute in progress.
 */
export function windowAt(
  rules: RuleHistory,
  now: number,
  at?: Date | null,
): Span & { rule: SloRule } {
  const isPast = !!at && at.getTime() < now;
  const end = isPast
    ? roundDown(Math.max(at.getTime(), 0), MINUTE)
    : roundDown(now, MINUTE) + MINUTE;
  const rule = rules.inForceAt(end - 1);
  return { start: end - rule.windowDays * DAY, end, rule };
}
