import { type Queryable, sql } from '../../../common/database/index.js';

/**
 * Selects staged receipts, for use with `ORDER BY status, task_id`. With a plain `=`, and
 * statistics taken during a backlog, Postgres would scan the primary key through the whole archive.
 */
export const IS_STAGED = sql`status = ANY('{staged}')`;

export interface VaultBacklog {
  staged: number;
  oldestStagedAt: Date | null;
  lost: number;
}

/**
 * Counts the staged and lost reports. It reads a partial index, so its cost depends on the backlog
 * and not on the archive.
 */
export function vaultBacklog(db: Queryable): Promise<VaultBacklog> {
  return db.one(sql`
    SELECT count(*) AS staged, min(staged_at) AS oldest_staged_at,
      (SELECT count(*) FROM vault_receipts WHERE status = 'lost') AS lost
    FROM vault_receipts WHERE status = 'staged'`);
}
