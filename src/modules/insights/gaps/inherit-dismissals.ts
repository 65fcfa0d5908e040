import { type Sql, sql, type Transaction } from '../../../common/database/index.js';
import { lockedInOrder } from '../questions/question-rows.js';

/** A question that has just been given its first gap. One that is regrouped keeps its status. */
export interface NewlyGrouped {
  taskId: string;
  gapId: string;
}

/**
 * The access that a question was asked with. Whoever dismissed a gap may not have seen questions
 * with other access lists or scopes.
 */
const ACCESS = sql`audience->'lists', jsonb_path_query_array(audience, '$.corpora[*].scope')`;

/**
 * Dismisses a new question if all earlier questions with the same access in its gap, or with its
 * wording, are dismissed.
 */
export async function inheritDismissals(tx: Transaction, questions: NewlyGrouped[]): Promise<void> {
  if (questions.length === 0) return;
  const taskIds = questions.map(({ taskId }) => taskId);
  const gapIds = questions.map(({ gapId }) => gapId);
  const isNew = sql`(task_id, gap_id) IN (SELECT * FROM unnest(${taskIds}::text[], ${gapIds}::text[]))`;
  const allDismissed = (columns: Sql) => sql`(${columns}) IN (
    SELECT ${columns} FROM asked_questions
    WHERE lacks_answer AND gap_status <> 'closed' AND gap_id = ANY(${gapIds}) AND NOT ${isNew}
    GROUP BY ${columns} HAVING bool_and(gap_status = 'dismissed'))`;
  const inherits = sql`${isNew} AND gap_status = 'open'
    AND (${allDismissed(sql`gap_id, ${ACCESS}`)} OR ${allDismissed(sql`gap_id, wording_key, ${ACCESS}`)})`;
  await tx.run(
    sql`UPDATE asked_questions q SET gap_status = 'dismissed' WHERE ${lockedInOrder(inherits)}`,
  );
}
