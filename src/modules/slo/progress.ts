import { type Queryable, sql, type Transaction } from '../../common/database/index.js';

interface Progress {
  /** Every task up to this id has been seen. */
  sweptThrough: string;
  /** As last recorded in the audit log. */
  frozen: boolean;
}

/** One writer at a time counts tasks. */
export function lockProgress(tx: Transaction): Promise<Progress> {
  return tx.one(sql`SELECT swept_through, frozen FROM slo_progress FOR UPDATE`);
}

/** In epoch milliseconds. */
export async function databaseTime(from: Queryable): Promise<number> {
  const { now } = await from.one<{ now: Date }>(sql`SELECT clock_timestamp() AS now`);
  return now.getTime();
}
