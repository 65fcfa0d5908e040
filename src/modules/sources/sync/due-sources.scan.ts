import { Database, sql } from '../../../common/database/index.js';
import { SECOND } from '../../../common/durations.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { waitMs } from '../schedule.js';
import { sourcesWhere, timeAfter } from '../source-rows.js';
import { SyncQueue } from './sync-queue.js';

const BATCH_SIZE = 50;

/** Queues the syncs whose time has come. The times are in Postgres, so none is lost with Redis. */
@ScheduledScan()
export class DueSourcesScan implements Scan {
  readonly name = 'due-sources';
  readonly everyMs = 5 * SECOND;

  constructor(
    private readonly db: Database,
    private readonly queue: SyncQueue,
  ) {}

  async pass(): Promise<Finding[]> {
    await this.db.transaction(async (tx) => {
      const due = await sourcesWhere(
        tx,
        sql`next_sync_at <= now() AND NOT EXISTS (
          SELECT FROM ingestions WHERE source_id = s.id AND status IN ('queued', 'running'))`,
        sql`LIMIT ${BATCH_SIZE} FOR NO KEY UPDATE SKIP LOCKED`,
      );
      for (const source of due) {
        await this.queue.add(tx, source, 'schedule');
        await tx.run(sql`
          UPDATE sources SET next_sync_at = ${timeAfter(sql`now()`, waitMs(source.schedule))}
          WHERE id = ${source.sourceId}`);
      }
    });
    return [];
  }
}
