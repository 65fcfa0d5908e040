// Jest's global set-up: one Postgres for the run, in which each deployment gets a database.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { DataDirectory } from '../../dist/src/common/data-directory/index.js';
import { LocalServers } from '../../dist/src/cli/local-servers/index.js';

export default async function startSharedPostgres() {
  const directory = new DataDirectory(mkdtempSync(join(tmpdir(), 'footnote-test-')));
  const servers = await LocalServers.attach(['postgres'], directory);
  globalThis.stopSharedPostgres = async () => {
    await servers.release();
    rmSync(directory.path, { recursive: true });
  };

  // No test cuts the power, and a killed process loses nothing that the kernel has.
  const client = new pg.Client(servers.urls.postgres);
  await client.connect();
  await client.query('ALTER SYSTEM SET fsync = off');
  await client.query('SELECT pg_reload_conf()');
  await client.end();
  process.env.FOOTNOTE_TEST_POSTGRES_URL = servers.urls.postgres;
}
