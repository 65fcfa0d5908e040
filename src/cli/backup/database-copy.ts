import { existsSync } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { DataSource } from 'typeorm';
import { isPooled, poolOf } from '../../common/database/pool.js';
import { findPostgresClients } from '../local-servers/index.js';
import { OperatorError } from '../../common/operator-error.js';
import { withDatabase, withServiceDatabase } from '../service-database.js';
import { type StartProgram, withClientPrograms } from './client-programs.js';
import { withPooledSessionsReset } from './pooled-sessions.js';
import { portableScript } from './restore-script.js';

const DUMP_FLAGS = ['--no-password', '--format=custom', '--exclude-table-data=index_segments'];

/** The file appears only when it is whole, and is closed to other users: it holds every document. */
export async function backUp(file: string): Promise<void> {
  if (existsSync(file)) throw new OperatorError(`${file} exists. Name a new file.`);
  const partial = `${file}.partial`;
  await writeFile(partial, '', { mode: 0o600 }).catch((error: unknown) => {
    throw new OperatorError(`Cannot write the backup: ${(error as Error).message}.`);
  });
  try {
    await withServiceDatabase(async (source, settings) => {
      // Use the oldest pg_dump that can dump this server, since older versions cannot read a newer
      // archive.
      const server = await majorVersionOf(source);
      const programs = findPostgresClients().find(({ version }) => version >= server);
      if (!programs) throw clientsMissing(`pg_dump ${server} or later`);
      const dump = () =>
        withClientPrograms(
          programs.folder,
          settings.url,
          (start) => start('pg_dump', [...DUMP_FLAGS, `--file=${partial}`]).done,
        );
      await ((await isPooled(poolOf(source))) ? withPooledSessionsReset(settings, dump) : dump());
    });
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
}

export function restore(file: string): Promise<void> {
  return withDatabase(async (source, { url }) => {
    const tables = await source.query<unknown[]>(
      'SELECT FROM pg_tables WHERE schemaname = current_schema()',
    );
    if (tables.length > 0) {
      throw new OperatorError(
        'The database is not empty. Point DATABASE_URL at a new one, or FOOTNOTE_DATA_DIR at a new folder.',
      );
    }
    // The newest pg_restore can read every archive.
    const programs = findPostgresClients().at(-1);
    if (!programs) throw clientsMissing('pg_restore');
    await withClientPrograms(programs.folder, url, (start) => load(start, resolve(file)));
  });
}

/** The script has its own BEGIN and COMMIT, so one that breaks off leaves nothing behind. */
async function load(start: StartProgram, archive: string): Promise<void> {
  const flags = ['--single-transaction', '--no-owner', '--no-privileges', '--file=-'];
  const reader = start('pg_restore', [...flags, archive]);
  // A verbose error would quote the row that caused it.
  const variables = ['--set=ON_ERROR_STOP=1', '--set=VERBOSITY=terse'];
  const loader = start('psql', ['--no-password', '--no-psqlrc', '--quiet', ...variables]);
  loader.stdout.resume();
  const outcomes = await Promise.allSettled([
    loader.done,
    reader.done,
    pipeline(reader.stdout, portableScript, loader.stdin),
  ]);
  const failure = outcomes.find((outcome) => outcome.status === 'rejected');
  if (failure) throw failure.reason;
}

async function majorVersionOf(source: DataSource): Promise<number> {
  const [row] = await source.query<{ major: number }[]>(
    "SELECT current_setting('server_version_num')::integer / 10000 AS major",
  );
  return Number(row?.major);
}

function clientsMissing(program: string): OperatorError {
  return new OperatorError(`This needs ${program}. Install Postgres's client programs.`);
}
