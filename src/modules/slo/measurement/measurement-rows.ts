import { type Queryable, sql, type Transaction } from '../../../common/database/index.js';
import { MINUTE } from '../../../common/durations.js';
import { type Period, PERIOD_NAMES, PERIODS, roundDown, spanOf } from '../time.js';
import type { Measurement } from './measure.js';
import { sumOf, type Totals, totalsOf } from './totals.js';

type MeasurementRow = Totals & { startsAt: Date };

/** Reads one row for each point of the period: at most 120, however many tasks there were. */
export function readMeasurements(
  db: Queryable,
  period: Period,
  start: number,
): Promise<MeasurementRow[]> {
  return db.rows(sql`
    SELECT starts_at, tasks, successes, cost, latencies FROM slo_measurements
    WHERE period = ${period} AND starts_at >= ${new Date(start)}`);
}

/** Adds measurements to each period's points. The caller must hold the lock from `lockProgress`. */
export async function addMeasurements(
  tx: Transaction,
  measurements: Measurement[],
  now: number,
): Promise<void> {
  const minutes = byStep(MINUTE, measurements, ({ endedAt }) => endedAt, totalsOf);
  for (const period of PERIOD_NAMES) {
    const { stepMs } = PERIODS[period];
    const { start } = spanOf(period, now);
    const added = minutes.filter(({ startsAt }) => startsAt.getTime() >= start);
    if (added.length === 0) continue;
    const earliest = Math.min(...added.map(({ startsAt }) => startsAt.getTime()));
    const stored = await readMeasurements(tx, period, roundDown(earliest, stepMs));
    const points = byStep(stepMs, [...stored, ...added], ({ startsAt }) => Number(startsAt), sumOf);
    await tx.run(sql`
      WITH expired AS (DELETE FROM slo_measurements WHERE period = ${period} AND starts_at < ${new Date(start)})
      INSERT INTO slo_measurements (period, starts_at, tasks, successes, cost, latencies)
      SELECT ${period}, * FROM json_to_recordset(${JSON.stringify(points)})
        AS point ("startsAt" timestamptz, tasks integer, successes integer, cost float8, latencies json)
      ON CONFLICT (period, starts_at) DO UPDATE
      SET tasks = excluded.tasks, successes = excluded.successes, cost = excluded.cost,
          latencies = excluded.latencies`);
  }
}

function byStep<Item>(
  stepMs: number,
  items: Item[],
  timeOf: (item: Item) => number,
  total: (items: Item[]) => Totals,
): MeasurementRow[] {
  const steps = new Map<number, Item[]>();
  for (const item of items) {
    const start = roundDown(timeOf(item), stepMs);
    if (!steps.has(start)) steps.set(start, []);
    steps.get(start)?.push(item);
  }
  return [...steps].map(([start, parts]) => ({ startsAt: new Date(start), ...total(parts) }));
}
