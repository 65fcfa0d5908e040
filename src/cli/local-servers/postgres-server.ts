import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import {
  chownSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import type { DataDirectory } from '../../common/data-directory/index.js';
import { OperatorError } from '../../common/operator-error.js';
import { notInstalled } from './installation.js';
import { LocalServer } from './local-server.js';
import { LOOPBACK } from './ports.js';
import { findPostgres } from './programs.js';

const USER = 'footnote';

const SETTINGS = {
  listen_addresses: LOOPBACK,
  unix_socket_directories: '',
  max_connections: '300',
  jit: 'off',
  // A recycled segment would keep erased text until it is written over.
  wal_recycle: 'off',
  // A failed statement's detail can quote a row, and rows hold questions and document text.
  log_error_verbosity: 'terse',
  log_min_error_statement: 'panic',
  log_checkpoints: 'off',
};

export class PostgresServer extends LocalServer {
  private readonly home = join(this.folder, 'postgres');
  private readonly data = join(this.home, 'data');
  private readonly lockFile = join(this.data, 'postmaster.pid');
  private readonly account = unprivilegedAccount();
  /**
   * Postgres refuses to run as root, and its account may not pass through root's home. It reaches
   * its own folder through an inherited descriptor, so no folder above has to be opened up.
   */
  private readonly homeForServer =
    this.account && process.platform === 'linux' ? '/proc/self/fd/3' : this.home;
  /** The folder of `pg_dump` and the rest, in the version that made the data. */
  readonly programs = this.findPrograms();

  constructor(directory: DataDirectory) {
    super('postgres', directory);
  }

  get url(): string {
    return `postgres://${USER}:${this.password}@${LOOPBACK}:${this.port}/postgres?sslmode=disable`;
  }

  protected async launch(log: number): Promise<ChildProcess> {
    if (!existsSync(this.data)) await this.initialise(log);
    // The last server is known to be gone, but Postgres would take its reused pid for a live one.
    rmSync(this.lockFile, { force: true });
    const settings = Object.entries({ ...SETTINGS, port: String(this.port) });
    const flags = settings.map(([name, value]) => `--${name}=${value}`);
    return this.run('postgres', ['-D', join(this.homeForServer, 'data'), ...flags], log);
  }

  /** The lock file's eighth line is the server's status, which is how `pg_ctl` waits too. */
  protected isReady(): boolean {
    try {
      return readFileSync(this.lockFile, 'utf8').split('\n')[7]?.trim() === 'ready';
    } catch {
      return false;
    }
  }

  /** Builds the cluster aside, so that a kill half-way leaves nothing that looks like data. */
  private async initialise(log: number): Promise<void> {
    rmSync(join(this.home, 'draft'), { recursive: true, force: true });
    mkdirSync(this.home, { recursive: true, mode: 0o700 });
    const passwordFile = join(this.home, 'password');
    writeFileSync(passwordFile, this.password, { mode: 0o600 });
    if (this.account) {
      for (const path of [this.home, passwordFile])
        chownSync(path, this.account.uid, this.account.gid);
    }
    const flags = [
      `--pgdata=${join(this.homeForServer, 'draft')}`,
      `--pwfile=${join(this.homeForServer, 'password')}`,
      `--username=${USER}`,
      '--auth=scram-sha-256',
      '--encoding=UTF8',
      '--locale=C',
    ];
    const [code] = (await once(this.run('initdb', flags, log), 'exit')) as [number | null];
    rmSync(passwordFile);
    if (code !== 0) throw new OperatorError(`initdb failed. See ${this.home}.log.`);
    renameSync(join(this.home, 'draft'), this.data);
  }

  private run(program: string, flags: string[], log: number): ChildProcess {
    const home = openSync(this.home, 'r');
    try {
      return spawn(join(this.programs, program), flags, {
        ...this.account,
        cwd: '/',
        env: { PATH: process.env.PATH, LC_ALL: 'C' },
        stdio: ['ignore', log, log, home],
      });
    } finally {
      closeSync(home);
    }
  }

  private findPrograms(): string {
    const versionFile = join(this.data, 'PG_VERSION');
    const major = existsSync(versionFile) ? Number(readFileSync(versionFile, 'utf8')) : undefined;
    const programs = findPostgres(major);
    if (programs) return programs;
    if (!major) throw notInstalled(['postgres']);
    throw new OperatorError(`${this.data} was made by Postgres ${major}. Install that version.`);
  }
}

export function unprivilegedAccount(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string, user: string) => Number(spawnSync('id', [flag, user]).stdout);
  const user = id('-u', 'postgres') ? 'postgres' : 'nobody';
  return { uid: id('-u', user), gid: id('-g', user) };
}
