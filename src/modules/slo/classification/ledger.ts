import { type Queryable, sql, type Transaction } from '../../../common/database/index.js';
import { TASK_PROGRESS } from '../../tasks/index.js';
import { type LedgerEntry, type Part, PARTS } from './assess-task.js';

export interface PendingTask {
  taskId: string;
  uncounted: readonly Part[];
}

/** Finds the tasks after the id `after` that are not in the ledger, oldest first. */
export async function unseenTasks(
  db: Queryable,
  after: string,
  limit: number,
): Promise<PendingTask[]> {
  const unseen = await db.rows<{ taskId: string }>(sql`
    SELECT id AS task_id FROM ${TASK_PROGRESS} task
    WHERE id > ${after} AND NOT EXISTS (SELECT FROM slo_ledger WHERE task_id = id AND task_id > ${after})
    ORDER BY id LIMIT ${limit}`);
  return unseen.map(({ taskId }) => ({ taskId, uncounted: PARTS }));
}

/**
 * Finds the tasks that are not fully counted, and have changed or passed a deadline since they were
 * last seen.
 */
export function changedTasks(db: Queryable, now: number, limit: number): Promise<PendingTask[]> {
  return db.rows(sql`
    SELECT task_id, uncounted FROM slo_ledger
    WHERE uncounted <> '{}'
      AND (SELECT version > seen_version OR due_at <= ${new Date(now)} FROM ${TASK_PROGRESS} task WHERE id = task_id)
    LIMIT ${limit}`);
}

/**
 * Stores ledger entries and the cursor. Of the tasks up to `sweptThrough`, only those with
 * something left to count stay in the ledger.
 */
export async function writeLedger(
  tx: Transaction,
  entries: LedgerEntry[],
  sweptThrough: string,
): Promise<void> {
  await tx.run(sql`
    INSERT INTO slo_ledger (task_id, seen_version, uncounted, due_at)
    SELECT * FROM json_to_recordset(${JSON.stringify(entries)})
      AS entry ("taskId" text, "seenVersion" integer, uncounted text[], "dueAt" timestamptz)
    ON CONFLICT (task_id) DO UPDATE
    SET seen_version = excluded.seen_version, uncounted = excluded.uncounted, due_at = excluded.due_at`);
  await tx.run(sql`DELETE FROM slo_ledger WHERE task_id <= ${sweptThrough} AND uncounted = '{}'`);
  await tx.run(sql`UPDATE slo_progress SET swept_through = ${sweptThrough}, swept_at = now()`);
}
