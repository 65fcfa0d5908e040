import { Injectable } from '@nestjs/common';
import { Database, type Queryable } from '../../../common/database/index.js';
import { HOUR, MINUTE } from '../../../common/durations.js';
import type { ErrorBudgetView, SliView } from '../api/error-budget.views.js';
import type { Sli } from '../classification/classify.js';
import { databaseTime } from '../progress.js';
import { SloRules } from '../rules/slo-rules.service.js';
import { windowAt } from './budget-window.js';
import { countsIn, readCounts } from './count-rows.js';
import { freezeReasons, standingOf } from './error-budget.js';

@Injectable()
export class ErrorBudgets {
  constructor(
    private readonly db: Database,
    private readonly rules: SloRules,
  ) {}

  /** As of the last classification, seconds ago. Inside a transaction, pass it as `from`. */
  current(from: Queryable = this.db): Promise<ErrorBudgetView> {
    return this.at(null, from);
  }

  async at(time?: Date | null, from: Queryable = this.db): Promise<ErrorBudgetView> {
    const book = await this.rules.book(from);
    const { start, end, rule } = windowAt(book, await databaseTime(from), time);
    const starts = [start, end - 6 * HOUR, end - HOUR, end - 5 * MINUTE];
    const rows = await readCounts(from, starts, end);
    const standings = (sli: Sli) => {
      const over = (ms: number) => standingOf(sli, countsIn(rows, { start: end - ms, end }), book);
      return {
        window: over(end - start),
        sixHours: over(6 * HOUR),
        hour: over(HOUR),
        fiveMinutes: over(5 * MINUTE),
      };
    };
    const viewOf = (sli: Sli): SliView => {
      const { window, sixHours, hour, fiveMinutes } = standings(sli);
      return {
        target: rule[`${sli}Target`],
        ...window,
        burnRate6h: sixHours.burnRate,
        burnRate1h: hour.burnRate,
        burnRate5m: fiveMinutes.burnRate,
      };
    };
    const reasons = freezeReasons(rule, standings('actionable'));
    return {
      frozen: reasons.length > 0,
      reasons,
      ruleVersion: rule.version,
      windowStart: new Date(start),
      windowEnd: new Date(end),
      actionable: viewOf('actionable'),
      autonomous: viewOf('autonomous'),
    };
  }
}
