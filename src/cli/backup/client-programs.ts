import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { rootCertificates } from 'node:tls';
import { endpointOf, postgresAddress } from '../../common/database/postgres-address.js';
import { OperatorError } from '../../common/operator-error.js';

export interface RunningProgram extends Pick<ChildProcessWithoutNullStreams, 'stdin' | 'stdout'> {
  /** Rejects, with what the program said, unless it succeeds. */
  done: Promise<void>;
}

export type StartProgram = (name: string, args: string[]) => RunningProgram;

/**
 * Lets `work` run the Postgres programs in `folder`, which reach the server just as the service does.
 * The address goes through the environment, since any user can list a process's arguments.
 */
export async function withClientPrograms(
  folder: string,
  databaseUrl: string | undefined,
  work: (start: StartProgram) => Promise<void>,
): Promise<void> {
  const { url, tls } = postgresAddress(databaseUrl);
  const { host, port, user, password, database, options } = endpointOf(url);
  const scratch = await mkdtemp(join(tmpdir(), 'footnote-'));
  // libpq verifies whenever this file exists, and by default looks for it in the user's home.
  const authorities = tls.rootCert ?? join(scratch, 'authorities.pem');
  const env = {
    ...process.env,
    PGSERVICE: undefined,
    PGHOSTADDR: undefined,
    PGHOST: host,
    PGPORT: String(port),
    PGUSER: user,
    PGPASSWORD: password ?? undefined,
    PGDATABASE: database,
    PGOPTIONS: options ?? process.env.PGOPTIONS,
    PGSSLMODE: tls.mode,
    PGSSLROOTCERT: authorities,
    PGSSLCERT: tls.cert,
    PGSSLKEY: tls.key,
  };
  try {
    if (tls.mode === 'verify-full' && !tls.rootCert) await writeFile(authorities, trustedByNode());
    await work((name, args) => start(join(folder, name), args, env));
  } finally {
    await rm(scratch, { recursive: true });
  }
}

function start(program: string, args: string[], env: NodeJS.ProcessEnv): RunningProgram {
  const child = spawn(program, args, { env });
  const done = Promise.all([text(child.stderr), once(child, 'close')]).then(([stderr]) => {
    if (child.exitCode !== 0) throw new OperatorError(stderr.trim() || `${program} was cut short.`);
  });
  return { stdin: child.stdin, stdout: child.stdout, done };
}

function trustedByNode(): string {
  const extra = [process.env.NODE_EXTRA_CA_CERTS ?? ''].filter((file) => existsSync(file));
  return [...rootCertificates, ...extra.map((file) => readFileSync(file, 'utf8'))].join('\n');
}
