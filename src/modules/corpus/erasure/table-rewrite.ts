import { setTimeout as sleep } from 'node:timers/promises';
import { type Database, raw, sql } from '../../../common/database/index.js';

export interface Table {
  /** Quoted where it needs to be. */
  name: string;
  bytes: number;
}

const ATTEMPTS = 40;
const PAUSE_MS = 50;

/**
 * The tables that this role may rewrite. The planner's statistics, which hold sample values, come
 * last.
 */
export function rewritableTables(db: Database): Promise<Table[]> {
  return db.rows(sql`
    SELECT oid::regclass::text AS name, pg_total_relation_size(oid) AS bytes FROM pg_class
    WHERE relkind = 'r' AND CASE WHEN oid = 'pg_statistic'::regclass
      THEN pg_has_role((SELECT datdba FROM pg_database WHERE datname = current_database()), 'USAGE')
      ELSE relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = 'tombstones'::regclass)
        AND pg_has_role(relowner, 'USAGE') END
    ORDER BY oid DESC`);
}

/**
 * Waits for open transactions, since a rewrite keeps the rows that they can see. False if one stays
 * open.
 */
export async function waitForOlderSnapshots(db: Database): Promise<boolean> {
  const { xid } = await db.one<{ xid: string }>(sql`SELECT pg_current_xact_id()::text AS xid`);
  return retryUntil(async () => {
    const { clear } = await db.one<{ clear: boolean }>(sql`
      SELECT pg_snapshot_xmin(pg_current_snapshot()) > ${xid}::xid8 AND NOT EXISTS (
        SELECT FROM pg_stat_activity
        WHERE datname = current_database() AND age(backend_xmin) >= age(${xid}::xid8::xid)) AS clear`);
    return clear;
  });
}

/**
 * Copies the live rows to a new file. It never queues for the table's lock, as every other
 * statement would queue behind it. False if the table was never free.
 */
export async function rewrite(db: Database, { name }: Table): Promise<boolean> {
  const file = async () =>
    (await db.one<{ id: number }>(sql`SELECT pg_relation_filenode(${name}::regclass) AS id`)).id;
  const before = await file();
  return retryUntil(async () => {
    await db.run(sql`VACUUM (FULL, ANALYZE, SKIP_LOCKED) ${raw(name)}`);
    return (await file()) !== before;
  });
}

/** Frees the space of deleted rows for reuse, and locks nobody out. */
export async function vacuum(db: Database, { name }: Table): Promise<void> {
  await db.run(sql`VACUUM (ANALYZE, SKIP_LOCKED) ${raw(name)}`);
}

/** Lets Postgres drop the write-ahead log so far. Only a superuser may ask for that. */
export async function recycleWal(db: Database): Promise<void> {
  if (!(await db.maybe(sql`SELECT WHERE current_setting('is_superuser') = 'on'`))) return;
  await db.run(sql`SELECT pg_switch_wal()`);
  await db.run(sql`CHECKPOINT`);
}

async function retryUntil(succeeds: () => Promise<boolean>): Promise<boolean> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    if (await succeeds()) return true;
    await sleep(PAUSE_MS);
  }
  return false;
}
