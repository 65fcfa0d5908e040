import { type Queryable, sql } from '../../../common/database/index.js';
import type { Span } from '../time.js';
import type { Counts } from './error-budget.js';

type CountRow = Counts & { start: number };

/**
 * Sums the verdicts from each of `starts` to the next, and from the last to `end`. `starts` must
 * ascend. It reads one row for each minute, SLI and rule, however many tasks there were.
 */
export function readCounts(db: Queryable, starts: number[], end: number): Promise<CountRow[]> {
  const times = starts.map((start) => new Date(start));
  return db.rows(sql`
    SELECT (${starts}::bigint[])[part] AS start, sli, rule_version, good, bad, excluded FROM (
      SELECT width_bucket(minute, ${times}::timestamptz[]) AS part, sli, rule_version,
             sum(good) AS good, sum(bad) AS bad, sum(excluded) AS excluded
      FROM sli_counts WHERE minute >= ${times[0]} AND minute < ${new Date(end)}
      GROUP BY 1, 2, 3) AS parts`);
}

export function countsIn(rows: CountRow[], { start, end }: Span): CountRow[] {
  return rows.filter((row) => row.start >= start && row.start < end);
}
