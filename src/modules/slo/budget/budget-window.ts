import { DAY, MINUTE } from '../../../common/durations.js';
import type { SloRule } from '../entities/slo-rule.entity.js';
import type { RuleBook } from '../rules/rule-book.js';
import { roundDown, type Span } from '../time.js';

/** Windows are whole minutes. The present one includes the minute under way, and a past one is closed. */
export function windowAt(book: RuleBook, now: number, at?: Date | null): Span & { rule: SloRule } {
  const isPast = !!at && at.getTime() < now;
  const end = isPast
    ? roundDown(Math.max(at.getTime(), 0), MINUTE)
    : roundDown(now, MINUTE) + MINUTE;
  const rule = book.inForceAt(end - 1);
  return { start: end - rule.windowDays * DAY, end, rule };
}
