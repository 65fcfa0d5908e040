import { Database, sql } from '../../../common/database/index.js';
import type { SliView } from '../api/error-budget.views.js';
import { FREEZE_REASONS } from '../budget/error-budget.js';
import { ErrorBudgetsService } from '../budget/error-budgets.service.js';
import { SLIS } from '../classification/classify.js';
import { type Gauges, GaugeSource, type Reading, reading } from './gauge-source.js';

@GaugeSource()
export class BudgetGauges implements Gauges {
  constructor(
    private readonly db: Database,
    private readonly budgets: ErrorBudgetsService,
  ) {}

  async read(): Promise<Reading[]> {
    const budget = await this.budgets.current();
    const { age } = await this.db.one<{ age: number }>(
      sql`SELECT date_part('epoch', now() - swept_at) AS age FROM slo_progress`,
    );
    return [
      ...SLIS.flatMap((sli) => readingsOf(sli, budget[sli])),
      ...FREEZE_REASONS.map((reason) =>
        reading(
          'releases_frozen',
          'Whether releases are frozen for this reason.',
          budget.reasons.includes(reason),
          { reason },
        ),
      ),
      reading('slo_classification_age_seconds', 'Since tasks were last classified.', age),
    ];
  }
}

function readingsOf(sli: string, view: SliView): Reading[] {
  const { target, good, bad, excluded, budget, remaining } = view;
  const burnRates = {
    '5m': view.burnRate5m,
    '1h': view.burnRate1h,
    '6h': view.burnRate6h,
    whole: view.burnRate,
  };
  return [
    reading('slo_target_ratio', 'The share of tasks that should be good.', target, { sli }),
    ...Object.entries({ good, bad, excluded }).map(([outcome, tasks]) =>
      reading('slo_tasks', 'Tasks in the window.', tasks, { sli, outcome }),
    ),
    reading('error_budget', 'How many tasks in the window may be bad.', budget, { sli }),
    reading('error_budget_remaining', 'The budget less the bad tasks.', remaining, { sli }),
    ...Object.entries(burnRates).map(([window, rate]) =>
      reading('burn_rate', 'Bad tasks, as a multiple of the allowed.', rate, { sli, window }),
    ),
  ];
}
