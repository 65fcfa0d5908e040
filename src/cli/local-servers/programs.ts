import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';

export type ServerName = 'postgres' | 'redis';

const OLDEST_POSTGRES = 15;
const OLDEST_REDIS = 7;

/** Where programs from conda-forge go. Root's is outside its home, which Postgres cannot enter. */
export const CONDA_PREFIX =
  process.getuid?.() === 0
    ? '/opt/footnote/programs'
    : join(envPaths('footnote', { suffix: '' }).cache, 'programs');

/** Debian, Red Hat, Homebrew and Postgres.app keep Postgres off PATH, in a folder per version. */
const VERSIONED_FOLDERS: [parent: string, child: RegExp][] = [
  ['/usr/lib/postgresql', /^\d+$/],
  ['/usr', /^pgsql-\d+$/],
  ['/opt/homebrew/opt', /^postgresql/],
  ['/usr/local/opt', /^postgresql/],
  ['/home/linuxbrew/.linuxbrew/opt', /^postgresql/],
  ['/Applications/Postgres.app/Contents/Versions', /^\d+$/],
];

export function findProgram(name: string): string | undefined {
  return copiesOf(name, searchPath())[0];
}

/** The folder of Postgres's programs: of this major version if one is given, else the newest. */
export function findPostgres(major?: number): string | undefined {
  return copiesOf('initdb', postgresPath())
    .map((initdb) => dirname(realpathSync(initdb)))
    .map((folder) => ({ folder, version: majorVersion(join(folder, 'postgres')) }))
    .filter(({ version }) => (major ? version === major : version >= OLDEST_POSTGRES))
    .sort((a, b) => b.version - a.version)[0]?.folder;
}

/** The folders that have `pg_dump`, `pg_restore` and `psql`, oldest version first. */
export function findPostgresClients(): { folder: string; version: number }[] {
  return copiesOf('pg_dump', postgresPath())
    .map((program) => ({ folder: dirname(program), version: majorVersion(program) }))
    .filter(({ version }) => version >= OLDEST_POSTGRES)
    .sort((a, b) => a.version - b.version);
}

/** Redis is one program that acts by its name. Debian's `redis-tools` has it only as the checker. */
export function findRedis(): string | undefined {
  return ['redis-server', 'valkey-server', 'redis-check-rdb']
    .flatMap((name) => copiesOf(name, searchPath()))
    .find((program) => majorVersion(program) >= OLDEST_REDIS);
}

function postgresPath(): string[] {
  const versioned = VERSIONED_FOLDERS.filter(([parent]) => existsSync(parent)).flatMap(
    ([parent, child]) =>
      readdirSync(parent)
        .filter((name) => child.test(name))
        .map((name) => join(parent, name, 'bin')),
  );
  return [...searchPath(), ...versioned];
}

function searchPath(): string[] {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return [...folders, '/usr/sbin', join(CONDA_PREFIX, 'bin')];
}

function copiesOf(name: string, folders: string[]): string[] {
  return folders.map((folder) => resolve(folder, name)).filter((path) => existsSync(path));
}

/** 0 for a program that does not run. */
function majorVersion(program: string): number {
  try {
    const banner = execFileSync(program, ['--version'], { encoding: 'utf8', stdio: 'pipe' });
    return Number(/\d+/.exec(banner)?.[0] ?? 0);
  } catch {
    return 0;
  }
}
