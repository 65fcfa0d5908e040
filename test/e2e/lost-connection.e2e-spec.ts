import { DataSource } from 'typeorm';
import { dataSourceOptions } from '../../src/common/database/data-source.js';
import { Database, sql } from '../../src/common/database/index.js';
import { isOutage } from '../../src/common/database/outage.js';
import { poolOf } from '../../src/common/database/pool.js';
import { eventually } from '../support/eventually.js';
import { TestDatabase } from '../support/test-database.js';

let database;
let source;

beforeAll(async () => {
  database = await TestDatabase.create(process.env.FOOTNOTE_TEST_POSTGRES_URL);
  const options = dataSourceOptions({ url: database.url, poolSize: 1 });
  source = await new DataSource({ ...options, entities: [], migrations: [] }).initialize();
});
afterAll(async () => {
  await source.destroy();
  await database.drop();
});

it('outlives a connection that Postgres ends just as it passes to the next user', async () => {
  const db = new Database(source, false);
  const pool = poolOf(source);
  const client = await pool.connect();
  client.release();
  const transact = () => db.transaction((tx) => tx.rows(sql`SELECT 2 AS n`));

  // So that the first user's reply and the server's last words are read in one go.
  client.connection.stream.pause();
  const first = pool.query('SELECT 1 AS n');
  const next = transact().catch((error) => error);
  await eventually(async () => {
    const ended = await database.sql(`SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity
      WHERE datname = current_database() AND state = 'idle' AND query = 'SELECT 1 AS n'`);
    return ended.length > 0;
  });
  client.connection.stream.resume();

  expect((await first).rows).toEqual([{ n: 1 }]);
  expect(isOutage(await next)).toBe(true);
  expect(await transact()).toEqual([{ n: 2 }]);
});
