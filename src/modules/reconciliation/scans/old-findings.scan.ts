import { Database, sql } from '../../../common/database/index.js';
import { HOUR } from '../../../common/durations.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';

const KEEP_DAYS = 30;
const BATCH_SIZE = 20_000;

/** Deletes findings that have not been seen for 30 days. Escalations stay in the audit log. */
@ScheduledScan()
export class OldFindingsScan implements Scan {
  readonly name = 'old-findings';
  readonly everyMs = HOUR;

  constructor(private readonly db: Database) {}

  async pass(): Promise<Finding[]> {
    const count = await this.db.statement((tx) =>
      tx.run(sql`
        DELETE FROM findings WHERE id IN (
          SELECT id FROM findings WHERE last_seen_at < now() - ${KEEP_DAYS} * interval '1 day'
          LIMIT ${BATCH_SIZE} FOR UPDATE SKIP LOCKED)`),
    );
    return count > 0
      ? [{ resource: 'findings', outcome: 'pruned', detail: `Removed ${count} findings.` }]
      : [];
  }
}
