import { type Sql, sql, type Transaction } from '../../../common/database/index.js';
import { QUESTIONS, type Rating } from '../../tasks/index.js';

export const OUTCOMES = ['answered', 'doubtful', 'unanswered'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const GAP_STATUSES = ['open', 'dismissed', 'closed'] as const;
export type GapStatus = (typeof GAP_STATUSES)[number];

/**
 * Inserts a row for each task and scope that has none. `AskedQuestionsScan` fills in the outcome
 * later.
 */
export async function insertQuestions(tx: Transaction, taskIds: string[]): Promise<void> {
  await tx.run(sql`
    INSERT INTO asked_questions (task_id, scope, project_id, asked_at, rating, checked_version)
    SELECT id, scope, project_id, asked_at, rating, pinned.version
    FROM ${QUESTIONS} asked, jsonb_to_recordset(corpora) AS pinned (scope text, version text)
    WHERE id = ANY(${taskIds})
    ORDER BY id, scope FOR KEY SHARE OF asked
    ON CONFLICT DO NOTHING`);
}

export async function rateQuestion(tx: Transaction, taskId: string, rating: Rating): Promise<void> {
  await insertQuestions(tx, [taskId]);
  await tx.run(
    sql`UPDATE asked_questions q SET rating = ${rating} WHERE ${lockedInOrder(sql`task_id = ${taskId}`)}`,
  );
}

/**
 * Clears everything derived from these questions' text. The rows stay, so that no scan records them
 * again.
 */
export async function excludeQuestions(tx: Transaction, taskIds: string[]): Promise<void> {
  await insertQuestions(tx, taskIds);
  await tx.run(sql`
    UPDATE asked_questions q
    SET outcome = 'excluded', wording_key = NULL, gap_id = NULL, vectors = NULL
    WHERE ${lockedInOrder(sql`task_id = ANY(${taskIds}) AND outcome IS DISTINCT FROM 'excluded'`)}`);
}

/**
 * A condition that selects and locks the rows `q` to change. Every writer locks them in this order,
 * so none can deadlock.
 */
export function lockedInOrder(condition: Sql): Sql {
  return sql`(q.task_id, q.scope) IN (
    SELECT task_id, scope FROM asked_questions q WHERE ${condition}
    ORDER BY task_id, scope FOR UPDATE)`;
}
