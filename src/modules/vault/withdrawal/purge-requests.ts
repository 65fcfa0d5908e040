import { sql, type Transaction } from '../../../common/database/index.js';

export async function requestPurge(tx: Transaction, projectId: string): Promise<void> {
  await tx.run(sql`
    INSERT INTO vault_purges (project_id) VALUES (${projectId})
    ON CONFLICT (project_id) DO UPDATE SET request = excluded.request, due_at = now()`);
}

/** Schedules a daily purge for each project that has none. */
export async function schedulePurges(tx: Transaction, projectIds: string[]): Promise<void> {
  await tx.run(sql`
    INSERT INTO vault_purges (project_id) SELECT unnest(${projectIds}::text[]) ON CONFLICT DO NOTHING`);
}
