import { Database, sql } from '../../../common/database/index.js';
import { HOUR } from '../../../common/durations.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { endIngestions } from './ingestion-rows.js';

const SYNCS_KEPT = 50;
const BATCH_SIZE = 200;

/** Ends uploads that nobody started, and deletes old results. A source keeps its latest syncs. */
@ScheduledScan()
export class OldIngestionsScan implements Scan {
  readonly name = 'old-ingestions';
  readonly everyMs = HOUR;

  constructor(private readonly db: Database) {}

  async pass(): Promise<Finding[]> {
    const abandoned = await this.db.transaction((tx) =>
      endIngestions(tx, sql`status = 'open' AND created_at < now() - interval '1 day'`, {
        status: 'cancelled',
      }),
    );
    const deleted = await this.db.statement((tx) =>
      tx.run(sql`
        DELETE FROM ingestions WHERE id IN (
          SELECT id FROM (
            SELECT id, source_id, status, finished_at,
              row_number() OVER (PARTITION BY source_id, status = 'cancelled' ORDER BY id DESC) AS place
            FROM ingestions WHERE finished_at IS NOT NULL
          ) ended
          WHERE CASE WHEN source_id IS NULL OR status = 'cancelled' THEN finished_at < now() - interval '7 days'
            ELSE place > ${SYNCS_KEPT} END
          LIMIT ${BATCH_SIZE})`),
    );
    if (abandoned + deleted === 0) return [];
    const detail = `Ended ${abandoned} uploads that were never started, and deleted ${deleted} old ingestions.`;
    return [{ resource: 'ingestions', outcome: 'pruned', detail }];
  }
}
