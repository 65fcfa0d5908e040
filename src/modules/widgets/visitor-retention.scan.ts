import { Database, sql } from '../../common/database/index.js';
import { DAY } from '../../common/durations.js';
import { idBoundary } from '../../common/ids.js';
import { type Finding, type Scan, ScheduledScan } from '../../common/scan.js';
import { ArtifactStore } from '../artifacts/index.js';
import { IS_HELD } from '../vault-recovery/index.js';
import { ENDED_TASKS, removeEndedTasks } from '../tasks/index.js';
import { VisitorSettings } from './visitor.settings.js';

const BATCH_SIZE = 2000;

/**
 * Deletes visitors' tasks after their retention, including those of a deleted widget. The vault has
 * no copy of them, and every other row that holds their text cascades from `tasks`.
 */
@ScheduledScan()
export class VisitorRetentionScan implements Scan {
  readonly name = 'visitor-retention';
  readonly everyMs = 60_000;

  constructor(
    private readonly db: Database,
    private readonly settings: VisitorSettings,
    private readonly artifacts: ArtifactStore,
  ) {}

  async pass(): Promise<Finding[]> {
    const cutoff = idBoundary('task', Date.now() - this.settings.retentionDays * DAY);
    const removed = await this.db.transaction(async (tx) => {
      const due = await tx.rows<{ id: string }>(sql`
        SELECT id FROM ${ENDED_TASKS} t
        WHERE by_visitor AND id < ${cutoff} AND purpose = 'live' AND NOT ${IS_HELD}
        ORDER BY id LIMIT ${BATCH_SIZE} FOR UPDATE SKIP LOCKED`);
      const taskIds = due.map(({ id }) => id);
      if (taskIds.length === 0) return 0;
      await this.artifacts.discard(tx, await removeEndedTasks(tx, taskIds));
      return taskIds.length;
    });
    const detail = `Visitors' tasks past their retention removed: ${removed}.`;
    return removed > 0 ? [{ resource: 'tasks', outcome: 'pruned', detail }] : [];
  }
}
