import { type Queryable, sql } from '../../../common/database/index.js';

/**
 * Staged receipts, for `ORDER BY status, task_id`. Given a plain `=`, and statistics taken during
 * a backlog, Postgres would find them by walking the primary key through the whole archive.
 */
export const IS_STAGED = sql`status = ANY('{staged}')`;

export interface VaultBacklog {
  staged: number;
  oldestStagedAt: Date | null;
  lost: number;
}

/** It reads a partial index, so its cost follows the backlog and not the archive. */
export function vaultBacklog(db: Queryable): Promise<VaultBacklog> {
  return db.one(sql`
    SELECT count(*) AS staged, min(staged_at) AS oldest_staged_at,
      (SELECT count(*) FROM vault_receipts WHERE status = 'lost') AS lost
    FROM vault_receipts WHERE status = 'staged'`);
}
