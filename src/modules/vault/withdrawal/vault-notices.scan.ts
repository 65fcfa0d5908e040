import { MINUTE } from '../../../common/durations.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { BlobPurge } from './blob-purge.js';
import { LockMirror } from './lock-mirror.js';
import { NoticeSync } from './notice-sync.js';

/**
 * Applies notices that only the vault knows, as after a start without it, and runs the purges that
 * are due.
 */
@ScheduledScan()
export class VaultNoticesScan implements Scan {
  readonly name = 'vault-notices';
  readonly everyMs = MINUTE;

  constructor(
    private readonly notices: NoticeSync,
    private readonly purge: BlobPurge,
    private readonly locks: LockMirror,
  ) {}

  async pass(): Promise<Finding[]> {
    const applied = await this.notices.pull();
    await this.locks.scheduleEveryProject();
    const deleted = await this.purge.purgeDue();
    const findings: Finding[] = [];
    if (applied > 0) {
      const detail = `Tombstones, holds and revocations that only the vault knew, now applied: ${applied}.`;
      findings.push({ resource: 'vault', outcome: 'repaired', detail });
    }
    if (deleted > 0) {
      const detail = `Blobs of withdrawn reports deleted: ${deleted}.`;
      findings.push({ resource: 'vault', outcome: 'pruned', detail });
    }
    return findings;
  }
}
