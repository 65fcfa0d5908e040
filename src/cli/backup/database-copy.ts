import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { findPostgres, withServers } from '../../common/local-servers/index.js';
import { OperatorError } from '../../common/operator-error.js';
import { withServiceDatabase } from '../service-database.js';

/** The file appears only when it is whole, and is closed to other users: it holds every document. */
export async function backUp(file: string): Promise<void> {
  if (existsSync(file)) throw new OperatorError(`${file} exists. Name a new file.`);
  const draft = `${file}.partial`;
  await writeFile(draft, '', { mode: 0o600 }).catch((error: unknown) => {
    throw new OperatorError(`Cannot write the backup: ${(error as Error).message}.`);
  });
  try {
    await withServiceDatabase(() =>
      postgresProgram('pg_dump', [
        '--format=custom',
        '--exclude-table-data=index_segments',
        `--file=${draft}`,
      ]),
    );
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

export function restore(file: string): Promise<void> {
  return withServers(async () => {
    const tables = await postgresProgram('psql', [
      '-XAtc',
      'SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()',
    ]);
    if (Number(tables) > 0) {
      throw new OperatorError(
        'The database is not empty. Point DATABASE_URL at a new one, or FOOTNOTE_DATA_DIR at a new folder.',
      );
    }
    await postgresProgram('pg_restore', [
      '--single-transaction',
      '--no-owner',
      '--no-privileges',
      resolve(file),
    ]);
  }, ['postgres']);
}

/** The password goes through the environment, since any user can list a process's arguments. */
async function postgresProgram(name: string, args: string[]): Promise<string> {
  const url = new URL(process.env.DATABASE_URL ?? '');
  const env = {
    ...process.env,
    ...(url.password && { PGPASSWORD: decodeURIComponent(url.password) }),
  };
  url.password = '';
  try {
    const { stdout } = await promisify(execFile)(
      join(findPostgres() ?? '', name),
      ['--no-password', `--dbname=${url.href}`, ...args],
      { env },
    );
    return stdout;
  } catch (error) {
    const { stderr } = error as { stderr: string };
    throw new OperatorError(
      stderr.trim() || `${name} could not be run. Install Postgres's client programs.`,
    );
  }
}
