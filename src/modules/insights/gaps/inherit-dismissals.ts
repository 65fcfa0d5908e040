import { type Sql, sql, type Transaction } from '../../../common/database/index.js';
import { locked } from '../questions/question-rows.js';

/** A question that has just got its first gap. One that is grouped anew keeps its status. */
export interface Newcomer {
  taskId: string;
  gapId: string;
}

/** Whoever dismissed a gap may not have seen what was asked with other lists, or of other scopes. */
const ACCESS = sql`audience->'lists', jsonb_path_query_array(audience, '$.corpora[*].scope')`;

/** Dismisses a question if every earlier asking of its gap, or of its wording, with the same access is dismissed. */
export async function inheritDismissals(tx: Transaction, newcomers: Newcomer[]): Promise<void> {
  if (newcomers.length === 0) return;
  const taskIds = newcomers.map(({ taskId }) => taskId);
  const gapIds = newcomers.map(({ gapId }) => gapId);
  const isNew = sql`(task_id, gap_id) IN (SELECT * FROM unnest(${taskIds}::text[], ${gapIds}::text[]))`;
  const allDismissed = (alike: Sql) => sql`(${alike}) IN (
    SELECT ${alike} FROM asked_questions
    WHERE lacks_answer AND gap_status <> 'closed' AND gap_id = ANY(${gapIds}) AND NOT ${isNew}
    GROUP BY ${alike} HAVING bool_and(gap_status = 'dismissed'))`;
  const inherits = sql`${isNew} AND gap_status = 'open'
    AND (${allDismissed(sql`gap_id, ${ACCESS}`)} OR ${allDismissed(sql`gap_id, wording_key, ${ACCESS}`)})`;
  await tx.run(
    sql`UPDATE asked_questions q SET gap_status = 'dismissed' WHERE ${locked(inherits)}`,
  );
}
