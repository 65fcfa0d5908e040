import { Injectable } from '@nestjs/common';
import { Database, type Queryable } from '../../../common/database/index.js';
import { HOUR, MINUTE } from '../../../common/durations.js';
import type { ErrorBudgetView, SliView } from '../api/error-budget.views.js';
import type { Sli } from '../classification/classify.js';
import { databaseTime } from '../progress.js';
import { SloRulesService } from '../rules/slo-rules.service.js';
import { windowAt } from './budget-window.js';
import { countsIn, readCounts } from './count-rows.js';
import { freezeReasons, budgetStatusOf } from './error-budget.js';

/** Computes the error budgets of the current window or a past one. */
@Injectable()
export class ErrorBudgetsService {
  constructor(
    private readonly db: Database,
    private readonly rules: SloRulesService,
  ) {}

  /**
   * Returns the budgets as of the last classification, a few seconds ago. Inside a transaction,
   * pass it as `db`.
   */
  current(db: Queryable = this.db): Promise<ErrorBudgetView> {
    return this.at(null, db);
  }

  async at(time?: Date | null, db: Queryable = this.db): Promise<ErrorBudgetView> {
    const rules = await this.rules.history(db);
    const { start, end, rule } = windowAt(rules, await databaseTime(db), time);
    const starts = [start, end - 6 * HOUR, end - HOUR, end - 5 * MINUTE];
    const rows = await readCounts(db, starts, end);
    const statuses = (sli: Sli) => {
      const over = (ms: number) =>
        budgetStatusOf(sli, countsIn(rows, { start: end - ms, end }), rules);
      return {
        window: over(end - start),
        sixHours: over(6 * HOUR),
        hour: over(HOUR),
        fiveMinutes: over(5 * MINUTE),
      };
    };
    const viewOf = (sli: Sli): SliView => {
      const { window, sixHours, hour, fiveMinutes } = statuses(sli);
      return {
        target: rule[`${sli}Target`],
        ...window,
        burnRate6h: sixHours.burnRate,
        burnRate1h: hour.burnRate,
        burnRate5m: fiveMinutes.burnRate,
      };
    };
    const reasons = freezeReasons(rule, statuses('actionable'));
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
