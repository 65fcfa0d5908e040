import { type Queryable, sql, type Transaction } from '../../common/database/index.js';

interface Progress {
  /** Every task up to this id has been classified, or is in the ledger. */
  sweptThrough: string;
  /** Whether releases are frozen, as last recorded in the audit log. */
  frozen: boolean;
}

/** Locks the single progress row, so that only one writer at a time counts tasks. */
export function lockProgress(tx: Transaction): Promise<Progress> {
  return tx.one(sql`SELECT swept_through, frozen FROM slo_progress FOR UPDATE`);
}

/** Returns the database's clock, in epoch milliseconds. */
export async function databaseTime(db: Queryable): Promise<number> {
  const { now } = await db.one<{ now: Date }>(sql`SELECT clock_timestamp() AS now`);
  return now.getTime();
}
