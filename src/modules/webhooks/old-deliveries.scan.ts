import { Database, sql } from '../../common/database/index.js';
import { DAY } from '../../common/durations.js';
import { idBoundary } from '../../common/ids.js';
import { type Finding, type Scan, ScheduledScan } from '../../common/scan.js';

const KEEP_MS = 30 * DAY;
const BATCH = 20_000;

/** Deletes finished deliveries that were queued more than 30 days ago. */
@ScheduledScan()
export class OldDeliveriesScan implements Scan {
  readonly name = 'old-deliveries';
  readonly everyMs = 60_000;

  constructor(private readonly db: Database) {}

  async pass(): Promise<Finding[]> {
    const count = await this.db.statement((tx) =>
      tx.run(sql`
        DELETE FROM webhook_deliveries WHERE id IN (
          SELECT id FROM webhook_deliveries
          WHERE id < ${idBoundary('delivery', Date.now() - KEEP_MS)} AND status <> 'pending'
          LIMIT ${BATCH} FOR UPDATE SKIP LOCKED)`),
    );
    const detail = `Removed ${count} deliveries.`;
    return count > 0 ? [{ resource: 'webhook-deliveries', outcome: 'pruned', detail }] : [];
  }
}
