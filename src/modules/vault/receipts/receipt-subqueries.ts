import { type Sql, sql } from '../../../common/database/index.js';
import { LACKS_HELD_COPY } from '../withdrawal/conditions.js';

// Subqueries and conditions for other modules. Postgres plans each as if it named the table
// directly.

/** The status of each report that has a receipt. */
export const RECEIPT_STATES = sql`(
  SELECT task_id, project_id, sha256, status, refusal, ${LACKS_HELD_COPY} AS lacks_held_copy
  FROM vault_receipts r)`;

/** The reports that wait to be written to the vault. */
export const STAGED_REPORTS = sql`(SELECT staged_at FROM vault_receipts WHERE status = 'staged')`;

export function hasReceipt(taskId: Sql): Sql {
  return sql`EXISTS (SELECT FROM vault_receipts r WHERE r.task_id = ${taskId})`;
}

/** Whether the vault's copy was verified at least once, and has since been withdrawn. */
export function wasVerifiedAndWithdrawn(taskId: Sql): Sql {
  return sql`EXISTS (
    SELECT FROM vault_receipts r
    WHERE r.task_id = ${taskId} AND r.status = 'withdrawn' AND r.verified_at IS NOT NULL)`;
}
