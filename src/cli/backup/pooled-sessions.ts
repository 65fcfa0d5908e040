import { setTimeout as sleep } from 'node:timers/promises';
import type { Pool, PoolClient } from 'pg';
import type { DatabaseSettings } from '../../common/database/database.settings.js';
import { poolOf } from '../../common/database/pool.js';
import { connect } from '../../common/database/schema.js';
import { within } from '../../common/deadline.js';

const POLL_MS = 20;
/** How long a pooler may take to hand out one more session, before it counts as having none. */
const SESSION_WAIT_MS = 2000;
const MAX_SESSIONS = 500;

const FROM_OWN_SESSIONS =
  'FROM pg_stat_activity WHERE (usename, datname) = (current_user, current_database())';
const IS_DUMP = `(application_name = 'pg_dump' AND state = 'idle in transaction')`;

/**
 * Before its transaction, `pg_dump` empties the search path of its session. A pooler in transaction
 * mode hands that session to the service, which then finds no table. So the sessions are reset once
 * the dump's transaction has begun, and again when it has ended.
 */
export async function withPooledSessionsReset(
  settings: DatabaseSettings,
  dump: () => Promise<void>,
): Promise<void> {
  const source = await connect({ ...settings, poolSize: MAX_SESSIONS });
  const pool = poolOf(source);
  const dumping = dump();
  const ended = Promise.allSettled([dumping]).then(() => true);
  try {
    while (!(await Promise.race([ended, sleep(POLL_MS, false)]))) {
      if (!(await pool.query(`SELECT ${FROM_OWN_SESSIONS} AND ${IS_DUMP}`)).rowCount) continue;
      await resetSessions(pool);
      break;
    }
  } finally {
    await ended;
    await resetSessions(pool).finally(() => source.destroy());
  }
  await dumping;
}

/**
 * Resets every server session. A pooler gives a transaction any free session, so each one is held
 * until all have been reset.
 */
async function resetSessions(pool: Pool): Promise<void> {
  const { rows } = await pool.query<{ pid: number }>(
    `SELECT pid ${FROM_OWN_SESSIONS} AND NOT ${IS_DUMP}`,
  );
  const pending = new Set(rows.map(({ pid }) => pid));
  const held: PoolClient[] = [];
  const reset = async (client: PoolClient) => {
    await client.query('BEGIN; RESET ALL; DEALLOCATE ALL');
    const own = await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
    for (const { pid } of own.rows) pending.delete(pid);
    return true;
  };
  try {
    while (pending.size > 0 && held.length < Math.min(rows.length, MAX_SESSIONS)) {
      const client = await pool.connect();
      held.push(client);
      if (!(await within(SESSION_WAIT_MS, reset(client)).catch(() => false))) break;
    }
  } finally {
    await Promise.all(held.map((client) => client.query('COMMIT').finally(() => client.release())));
  }
}
