import { Database, sql } from '../../../common/database/index.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { IS_STAGED } from './backlog.js';
import { PublicationQueue } from './publication-queue.js';

/** Publishes what an outage, a killed worker or a missed message left in staging. */
@ScheduledScan()
export class StagingSweepScan implements Scan {
  readonly name = 'vault-staging';
  readonly everyMs = 1000;

  constructor(
    private readonly db: Database,
    private readonly queue: PublicationQueue,
  ) {}

  /** This is routine work, so it gives no findings. The backlog has a metric. */
  async pass(): Promise<Finding[]> {
    const waiting = await this.db.maybe(sql`
      SELECT FROM vault_receipts
      WHERE ${IS_STAGED} AND staged_at < now() - interval '500 ms' ORDER BY status, task_id LIMIT 1`);
    if (waiting) await this.queue.consume();
    return [];
  }
}
