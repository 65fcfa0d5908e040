import { Database, sql } from '../../../common/database/index.js';
import { DAY } from '../../../common/durations.js';
import { idBoundary } from '../../../common/ids.js';
import { ScanCursors } from '../../../common/scan-cursors.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { ArtifactStore, PURGED_REPORTS } from '../../artifacts/index.js';
import { AuditLog, SYSTEM_ACTOR } from '../../audit/index.js';
import { ENDED_TASKS, removeEndedTasks } from '../../tasks/index.js';
import { ReceiptScrub, wasVerifiedAndWithdrawn } from '../../vault/index.js';
import { isExcluded } from '../coverage/exclusions.service.js';
import { IS_HELD } from './is-held.js';
import { RetentionSettings } from './retention.settings.js';

const BATCH_SIZE = 2000;

/**
 * Whether the vault once verified the report, and both copies have since been deleted on purpose.
 */
const IS_PURGED = sql`(${wasVerifiedAndWithdrawn(sql`t.id`)}
  AND EXISTS (SELECT FROM ${PURGED_REPORTS} purged WHERE purged.run_id = t.run_id))`;

/**
 * Removes ended tasks after their retention. A receipt allows that only if the vault's copy is read
 * back intact in the same pass.
 */
@ScheduledScan()
export class OldTasksScan implements Scan {
  readonly name = 'old-tasks';
  readonly everyMs = 30_000;

  constructor(
    private readonly db: Database,
    private readonly settings: RetentionSettings,
    private readonly cursors: ScanCursors,
    private readonly scrub: ReceiptScrub,
    private readonly artifacts: ArtifactStore,
    private readonly audit: AuditLog,
  ) {}

  async pass(): Promise<Finding[]> {
    const { days } = this.settings;
    if (days === undefined) return [];
    const old = await this.endedBefore(new Date(Date.now() - days * DAY));
    const { verified, keyFindings } = await this.scrub.verify(old);
    const removed = await this.db.transaction(async (tx) => {
      await this.cursors.write(tx, this.name, old[BATCH_SIZE - 1] ?? '');
      const due = await tx.rows<{ id: string }>(sql`
        SELECT id FROM ${ENDED_TASKS} t
        WHERE id = ANY(${old}) AND NOT ${IS_HELD}
          AND (id = ANY(${verified}) OR ${isExcluded(sql`t.id`)} OR ${IS_PURGED})
        ORDER BY id FOR UPDATE SKIP LOCKED`);
      const taskIds = due.map(({ id }) => id);
      if (taskIds.length === 0) return 0;
      await this.artifacts.discard(tx, await removeEndedTasks(tx, taskIds));
      await this.audit.record(tx, {
        projectId: null,
        actor: SYSTEM_ACTOR,
        action: 'tasks.removed',
        resource: this.name,
        details: { taskIds },
      });
      return taskIds.length;
    });
    const detail = `Tasks past their retention removed: ${removed}.`;
    return removed > 0
      ? [...keyFindings, { resource: 'tasks', outcome: 'pruned', detail }]
      : keyFindings;
  }

  /**
   * Reads the next batch after the scan's cursor, so that tasks which must stay cannot crowd out
   * the others.
   */
  private async endedBefore(cutoff: Date): Promise<string[]> {
    const rows = await this.db.rows<{ id: string }>(sql`
      SELECT id FROM ${ENDED_TASKS} t
      WHERE id > ${await this.cursors.read(this.name)} AND id < ${idBoundary('task', +cutoff)}
        AND purpose = 'live' AND ended_at < ${cutoff}
        AND NOT ${IS_HELD} AND NOT by_visitor
      ORDER BY id LIMIT ${BATCH_SIZE}`);
    return rows.map(({ id }) => id);
  }
}
