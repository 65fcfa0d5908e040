import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { devNull } from 'node:os';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { SourceFailure } from '../connector.js';
import type { SyncSession } from '../sync-session.js';

const MAX_ERROR_LENGTH = 4096;

const SETTINGS = [
  `core.hooksPath=${devNull}`,
  'protocol.version=2',
  'http.followRedirects=false',
  'fetch.recurseSubmodules=false',
  // What arrives stays in one pack, so its size on disk is what was downloaded.
  'fetch.unpackLimit=1',
  'gc.auto=0',
  'maintenance.auto=false',
].flatMap((setting) => ['-c', setting]);

/** Git ended with an error. The message is the end of what it wrote. */
export class GitFailed extends Error {}

export interface GitCall<Output> {
  gitDir: string;
  args: string[];
  input?: string;
  /** Without `GIT_ALLOW_PROTOCOL` here, git can reach no remote. */
  env?: Record<string, string>;
  read: (stdout: Readable) => Promise<Output>;
}

/** Runs git in isolation from the server's configuration, credential helpers, agent and proxy. */
export async function runGit<Output>(session: SyncSession, call: GitCall<Output>): Promise<Output> {
  const { signal, scratch } = session;
  signal.throwIfAborted();
  const child = spawn('git', [...SETTINGS, ...call.args], {
    cwd: scratch.path,
    // Git gets its own process group, so that ssh and the other helpers end with it.
    detached: true,
    env: {
      PATH: process.env.PATH,
      HOME: scratch.path,
      LC_ALL: 'C',
      GIT_DIR: call.gitDir,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_TERMINAL_PROMPT: '0',
      GIT_ALLOW_PROTOCOL: 'none',
      ...call.env,
    },
  });
  const kill = () => {
    try {
      if (child.pid && child.exitCode === null) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // The process has just ended.
    }
  };
  signal.addEventListener('abort', kill);
  let errors = '';
  child.stderr.on('data', (part) => (errors = `${errors}${part}`.slice(-MAX_ERROR_LENGTH)));
  child.stdin.on('error', () => undefined).end(call.input);
  try {
    const [output] = await Promise.all([call.read(child.stdout), once(child, 'close')]);
    signal.throwIfAborted();
    if (child.exitCode !== 0) throw new GitFailed(errors);
    return output;
  } catch (error) {
    kill();
    if ((error as NodeJS.ErrnoException).syscall !== 'spawn git') throw error;
    throw new SourceFailure(
      'SOURCE_UNREACHABLE',
      'The server has no git program. Install git there.',
    );
  } finally {
    signal.removeEventListener('abort', kill);
  }
}

export const asText = async (stdout: Readable) => (await text(stdout)).trim();
