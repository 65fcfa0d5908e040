import { Database, sql } from '../../../common/database/index.js';
import { HOUR, MINUTE } from '../../../common/durations.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { VaultConnection } from '../vault-connection.js';
import { VaultSettings } from '../vault.settings.js';
import { NoticeSync } from '../withdrawal/notice-sync.js';
import { RevocationSync } from '../withdrawal/revocation-sync.js';
import { ReceiptScrub } from './receipt-scrub.js';

const BATCH_SIZE = 1000;
const MAX_WRITE_MS = HOUR;

/**
 * Verifies the reports, notices and revocations that are due. Damage is repaired automatically and
 * still escalated, because a disk that loses one file will lose more.
 */
@ScheduledScan()
export class VaultScrubScan implements Scan {
  readonly name = 'vault-scrub';
  readonly everyMs = 5 * MINUTE;

  constructor(
    private readonly db: Database,
    private readonly connection: VaultConnection,
    private readonly scrub: ReceiptScrub,
    private readonly notices: NoticeSync,
    private readonly revocations: RevocationSync,
    private readonly settings: VaultSettings,
  ) {}

  async pass(): Promise<Finding[]> {
    const due = await this.db.rows<{ taskId: string }>(sql`
      SELECT task_id FROM vault_receipts
      WHERE status = 'archived'
        AND verified_at < now() - ${this.settings.scrubHours}::float8 * interval '1 hour'
      ORDER BY verified_at LIMIT ${BATCH_SIZE}`);
    const { store } = await this.connection.openVerified();
    await store.discardUnfinished(new Date(Date.now() - MAX_WRITE_MS));
    const cutoff = new Date(Date.now() - this.settings.scrubHours * HOUR);
    const repaired = [...(await this.notices.repair()), ...(await this.revocations.repair(cutoff))];
    const { lost, keyFindings } = await this.scrub.verify(due.map(({ taskId }) => taskId));
    const escalate = (detail: string) => (resource: string) =>
      ({ resource, outcome: 'escalated', detail }) as const;
    return [
      ...keyFindings,
      ...repaired.map(escalate('The vault had lost this notice. It has been written again.')),
      ...lost.map(escalate("The vault's copy is damaged. Backfill will archive it again.")),
    ];
  }
}
