import { sql, type Sql, type Transaction } from '../../common/database/index.js';

/**
 * Deletes tasks with their events and runs, and resolves to the ids of those runs, whose artifacts
 * the caller discards. The rows of later modules cascade.
 */
export async function removeEndedTasks(tx: Transaction, taskIds: string[]): Promise<string[]> {
  const runs = await tx.rows<{ runId: string }>(sql`
    WITH removed AS (
      DELETE FROM tasks WHERE id = ANY(${taskIds}) AND terminal_code IS NOT NULL RETURNING id
    ), events AS (
      DELETE FROM task_events WHERE task_id IN (SELECT id FROM removed)
    )
    DELETE FROM runs WHERE task_id IN (SELECT id FROM removed) RETURNING run_id`);
  return runs.map(({ runId }) => runId);
}

/** None of the tasks that `taskIds` selects can be removed until `tx` ends. */
export async function holdAgainstRemoval(tx: Transaction, taskIds: Sql): Promise<void> {
  await tx.run(sql`SELECT FROM tasks WHERE id IN (${taskIds}) FOR KEY SHARE`);
}
