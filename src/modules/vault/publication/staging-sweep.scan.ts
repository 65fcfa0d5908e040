import { Database, sql } from '../../../common/database/index.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { PublicationQueue } from './publication-queue.js';

const BATCH_SIZE = 2000;

/** Publishes what an outage or a killed worker left in staging. */
@ScheduledScan()
export class StagingSweepScan implements Scan {
  readonly name = 'vault-staging';
  readonly everyMs = 2000;

  constructor(
    private readonly db: Database,
    private readonly queue: PublicationQueue,
  ) {}

  async pass(): Promise<Finding[]> {
    const waiting = await this.db.rows<{ taskId: string }>(sql`
      SELECT task_id FROM vault_receipts
      WHERE state = 'staged' AND staged_at < now() - interval '3 seconds'
      ORDER BY task_id LIMIT ${BATCH_SIZE}`);
    const outcomes = await Promise.all(waiting.map(({ taskId }) => this.queue.publish(taskId)));
    const published = outcomes.filter(Boolean).length;
    if (published === 0) return [];
    const detail = `Reports that were waiting in staging and have been published: ${published}.`;
    return [{ subject: 'vault', outcome: 'repaired', detail }];
  }
}
