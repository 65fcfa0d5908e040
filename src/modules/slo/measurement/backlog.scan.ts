import { Database, sql } from '../../../common/database/index.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { databaseTime } from '../progress.js';
import { PERIOD_NAMES, PERIODS, spanOf } from '../time.js';
import { readBacklog } from './backlog.js';

/** Samples the backlog, and keeps the highest sample for each point of each period. */
@ScheduledScan()
export class BacklogScan implements Scan {
  readonly name = 'slo-backlog';
  readonly everyMs = 10_000;

  constructor(private readonly db: Database) {}

  async pass(): Promise<Finding[]> {
    const now = await databaseTime(this.db);
    const { queued, running, needsHuman, oldestQueuedSeconds } = await readBacklog(this.db);
    const points = PERIOD_NAMES.map((period) => {
      const { start, end } = spanOf(period, now);
      return { period, first: new Date(start), last: new Date(end - PERIODS[period].stepMs) };
    });
    await this.db.statement((tx) =>
      tx.run(sql`
        WITH points AS (
          SELECT * FROM json_to_recordset(${JSON.stringify(points)})
            AS point (period text, first timestamptz, last timestamptz)),
        expired AS (
          DELETE FROM backlog_peaks peak USING points WHERE peak.period = points.period AND starts_at < first)
        INSERT INTO backlog_peaks AS peak (period, starts_at, queued, running, needs_human, oldest_queued_seconds)
        SELECT period, last, ${queued}, ${running}, ${needsHuman}, ${oldestQueuedSeconds} FROM points
        ON CONFLICT (period, starts_at) DO UPDATE
        SET queued = greatest(peak.queued, excluded.queued),
            running = greatest(peak.running, excluded.running),
            needs_human = greatest(peak.needs_human, excluded.needs_human),
            oldest_queued_seconds = greatest(peak.oldest_queued_seconds, excluded.oldest_queued_seconds)`),
    );
    return [];
  }
}
