import { type Queryable, sql, type Transaction } from '../../../common/database/index.js';
import { DAY } from '../../../common/durations.js';
import { Problem } from '../../../common/problem.js';
import type { Widget } from '../entities/widget.entity.js';

const TODAY = sql`(now() AT TIME ZONE 'UTC')::date`;

/**
 * Counts one question against the widget's daily budget, or throws if that is spent. The budget
 * limits cost, so it is kept in Postgres, where no restart or race can reset it.
 */
export async function spendBudget(tx: Transaction, { widgetId, limits }: Widget): Promise<void> {
  const spent = await tx.run(sql`
    INSERT INTO widget_budgets AS b (widget_id, day, questions)
    SELECT id, ${TODAY}, 1 FROM widgets WHERE id = ${widgetId} AND ${limits.dailyBudget} > 0 FOR KEY SHARE
    ON CONFLICT (widget_id) DO UPDATE
      SET day = greatest(b.day, excluded.day),
        questions = CASE WHEN b.day < excluded.day THEN 1 ELSE b.questions + 1 END
      WHERE b.day < excluded.day OR b.questions < ${limits.dailyBudget}`);
  if (spent > 0) return;
  throw Problem.tooMany(
    'WIDGET_BUDGET_SPENT',
    'This widget has taken all its questions for today. The budget starts again at midnight UTC.',
    Math.ceil((DAY - (Date.now() % DAY)) / 1000),
  );
}

export async function spentToday(db: Queryable, widgetId: string): Promise<number> {
  const row = await db.maybe<{ questions: number }>(
    sql`SELECT questions FROM widget_budgets WHERE widget_id = ${widgetId} AND day = ${TODAY}`,
  );
  return row?.questions ?? 0;
}
