import { sql, type Transaction } from '../../../common/database/index.js';

/** Marks reports as lost and forgets the given sources, so that backfill stages both again. */
export async function markLost(
  tx: Transaction,
  projectId: string,
  { taskIds, sources }: { taskIds: string[]; sources: string[] },
): Promise<void> {
  await tx.run(sql`
    WITH forgotten AS (
      DELETE FROM vault_sources WHERE project_id = ${projectId} AND sha256 = ANY(${sources})
    )
    UPDATE vault_receipts SET status = 'lost', staged_report = NULL
    WHERE task_id = ANY(${taskIds}) AND status IN ('staged', 'archived')`);
}
