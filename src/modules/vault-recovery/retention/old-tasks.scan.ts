import { Database, sql } from '../../../common/database/index.js';
import { DAY } from '../../../common/durations.js';
import { idBoundary } from '../../../common/ids.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { ArtifactStore } from '../../artifacts/index.js';
import { AuditLog, SYSTEM_ACTOR } from '../../audit/index.js';
import { ScanCursors } from '../../reconciliation/index.js';
import { askedByVisitor, removeEndedTasks } from '../../tasks/index.js';
import { ReceiptScrub } from '../../vault/index.js';
import { isExcluded } from '../coverage/exclusions.service.js';
import { RetentionSettings } from './retention.settings.js';

const BATCH_SIZE = 2000;

/** A hold in force on the task `t`, its project, or a scope or document that its report quotes. */
export const IS_HELD = sql`EXISTS (
  SELECT FROM vault_notices hold
  WHERE (hold.project_id, hold.kind) = (t.project_id, 'holds')
    AND NOT EXISTS (SELECT FROM vault_notices WHERE (id, kind) = (hold.id, 'releases'))
    AND coalesce(hold.task_id = t.id, hold.scope IS NULL OR EXISTS (
      SELECT FROM artifact_documents quoted
      WHERE quoted.run_id = t.run_id AND quoted.scope = hold.scope
        AND quoted.document_id = coalesce(hold.document_id, quoted.document_id))))`;

/** The vault verified the report once, and both copies have since been deleted on purpose. */
const IS_PURGED = sql`EXISTS (
  SELECT FROM vault_receipts r JOIN artifacts a ON a.run_id = t.run_id
  WHERE r.task_id = t.id AND r.status = 'withdrawn' AND r.verified_at IS NOT NULL
    AND a.purged_at IS NOT NULL)`;

/** Retention clean-up. A receipt counts only if the vault's copy is read back in the same pass. */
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
        SELECT id FROM tasks t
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

  /** The passes go round, so that tasks which must stay cannot crowd out the others. */
  private async endedBefore(cutoff: Date): Promise<string[]> {
    const rows = await this.db.rows<{ id: string }>(sql`
      SELECT id FROM tasks t
      WHERE id > ${await this.cursors.read(this.name)} AND id < ${idBoundary('task', +cutoff)}
        AND purpose = 'live' AND terminal_code IS NOT NULL AND updated_at < ${cutoff}
        AND NOT ${IS_HELD} AND NOT ${askedByVisitor}
      ORDER BY id LIMIT ${BATCH_SIZE}`);
    return rows.map(({ id }) => id);
  }
}
