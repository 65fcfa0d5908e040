import { type Sql, sql, type Transaction } from '../../../common/database/index.js';
import { QUESTIONS, type Rating } from '../../tasks/index.js';

export const OUTCOMES = ['answered', 'doubtful', 'unanswered'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const GAP_STATUSES = ['open', 'dismissed', 'closed'] as const;
export type GapStatus = (typeof GAP_STATUSES)[number];

/** Gives each question among the tasks its rows, unless it has them. A scan fills them in later. */
export async function enlistQuestions(tx: Transaction, taskIds: string[]): Promise<void> {
  await tx.run(sql`
    INSERT INTO asked_questions (task_id, scope, project_id, asked_at, rating, checked_version)
    SELECT id, scope, project_id, asked_at, rating, pinned.version
    FROM ${QUESTIONS} asked, jsonb_to_recordset(corpora) AS pinned (scope text, version text)
    WHERE id = ANY(${taskIds})
    ORDER BY id, scope FOR KEY SHARE OF asked
    ON CONFLICT DO NOTHING`);
}

export async function rateQuestion(tx: Transaction, taskId: string, rating: Rating): Promise<void> {
  await enlistQuestions(tx, [taskId]);
  await tx.run(
    sql`UPDATE asked_questions q SET rating = ${rating} WHERE ${locked(sql`task_id = ${taskId}`)}`,
  );
}

/** Drops all that was worked out from their text. The rows stay, so that no scan takes them up anew. */
export async function excludeQuestions(tx: Transaction, taskIds: string[]): Promise<void> {
  await enlistQuestions(tx, taskIds);
  await tx.run(sql`
    UPDATE asked_questions q
    SET outcome = 'excluded', wording_key = NULL, gap_id = NULL, vectors = NULL
    WHERE ${locked(sql`task_id = ANY(${taskIds}) AND outcome IS DISTINCT FROM 'excluded'`)}`);
}

/** Selects the rows `q` to change. Every writer locks them in this one order, so none can deadlock. */
export function locked(condition: Sql): Sql {
  return sql`(q.task_id, q.scope) IN (
    SELECT task_id, scope FROM asked_questions q WHERE ${condition}
    ORDER BY task_id, scope FOR UPDATE)`;
}
