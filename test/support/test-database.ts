import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { postgresTool } from './test-servers.js';

/** An empty database of its own, on a Postgres that others may be using. */
export class TestDatabase {
  readonly url: string;
  private readonly name = `footnote_${randomBytes(6).toString('hex')}`;

  private constructor(private readonly serverUrl: string) {
    this.url = Object.assign(new URL(serverUrl), { pathname: this.name }).href;
  }

  static async create(serverUrl: string): Promise<TestDatabase> {
    const database = new TestDatabase(serverUrl);
    await query(serverUrl, `CREATE DATABASE ${database.name}`);
    return database;
  }

  sql(text: string, values?: unknown[]): Promise<pg.QueryResultRow[]> {
    return query(this.url, text, values);
  }

  /** The whole database as SQL text. */
  dump(): Promise<string> {
    return postgresTool('pg_dump', ['--no-owner', this.url]);
  }

  /** Loses everything, then loads `dump` if one is given. */
  async reset(dump?: string): Promise<void> {
    await this.drop();
    await query(this.serverUrl, `CREATE DATABASE ${this.name}`);
    if (dump) await postgresTool('psql', ['--quiet', '--set=ON_ERROR_STOP=1', this.url], dump);
  }

  async drop(): Promise<void> {
    await query(this.serverUrl, `DROP DATABASE ${this.name} WITH (FORCE)`);
  }
}

/**
 * Turning fsync off is safe here: no test cuts the power, and the kernel keeps a killed process's
 * writes.
 */
export async function disableFsync(serverUrl: string): Promise<void> {
  await query(serverUrl, 'ALTER SYSTEM SET fsync = off');
  await query(serverUrl, 'SELECT pg_reload_conf()');
}

/** Runs a query on a connection of its own, so that none outlives a restart of the server. */
async function query(url: string, text: string, values?: unknown[]): Promise<pg.QueryResultRow[]> {
  const client = new pg.Client(url).on('error', () => undefined);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}
