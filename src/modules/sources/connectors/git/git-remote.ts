import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { unescape } from 'node:querystring';
import { within } from '../../../../common/deadline.js';
import { SourceFailure } from '../connector.js';
import { networkFailure } from '../network-failure.js';
import { type SyncSession, IDLE_TIMEOUT_MS } from '../sync-session.js';
import type { GitFailed } from './git-process.js';
import { startGitRelay } from './git-relay.js';

/** How git reaches the source's repository. */
export interface GitRemote {
  url: string;
  /** The SSH server's public key, once it is known. */
  hostKey?: string;
  /** Calls `fetch` with the environment variables that git needs to reach the remote. */
  connect(fetch: (env: Record<string, string>) => Promise<unknown>): Promise<unknown>;
}

export async function remoteOf(session: SyncSession, knownHostKey?: string): Promise<GitRemote> {
  if (session.source.url.startsWith('ssh:')) return new SshRemote(session, knownHostKey);
  return {
    url: await startGitRelay(session),
    connect: (fetch) => fetch({ GIT_ALLOW_PROTOCOL: 'http' }),
  };
}

/**
 * The host name that git and `known_hosts` see. The ssh configuration maps it to the checked
 * address.
 */
const ALIAS = 'source.invalid';

class SshRemote implements GitRemote {
  readonly url: string;
  hostKey?: string;

  constructor(
    private readonly session: SyncSession,
    knownHostKey?: string,
  ) {
    const path = unescape(new URL(session.source.url).pathname);
    this.url = `${ALIAS}:${path.replace(/^\/~\//, '').replace(/^\/~/, '~')}`;
    this.hostKey = session.source.options.hostKey ?? knownHostKey;
  }

  async connect(fetch: (env: Record<string, string>) => Promise<unknown>): Promise<void> {
    const { scratch, source } = this.session;
    const file = (name: string) => join(scratch.path, name);
    await writeFile(file('ssh_config'), await this.configuration(file));
    await writeFile(file('known_hosts'), this.hostKey ? `${ALIAS} ${this.hostKey}\n` : '');
    const key = `${source.credentials.sshKey?.replaceAll('\r\n', '\n')}\n`;
    await writeFile(file('key'), key, { mode: 0o600 });
    try {
      await fetch({
        GIT_ALLOW_PROTOCOL: 'ssh',
        GIT_SSH_VARIANT: 'ssh',
        GIT_SSH_COMMAND: 'ssh -F "$HOME/ssh_config"',
      });
    } finally {
      await rm(file('key'), { force: true });
    }
    this.hostKey ??= /^\S+ (\S+ \S+)/.exec(await readFile(file('known_hosts'), 'utf8'))?.[1];
  }

  /** With `-F`, ssh reads no other configuration, and so offers none of the server's own keys. */
  private async configuration(file: (name: string) => string): Promise<string> {
    const url = new URL(this.session.source.url);
    const addresses = await within(IDLE_TIMEOUT_MS, this.session.guard.addressesOf(url)).catch(
      (error: unknown) => {
        throw networkFailure(url, error);
      },
    );
    const settings = {
      HostName: (addresses.find(({ family }) => family === 4) ?? addresses[0])?.address,
      Port: url.port || 22,
      User: url.username || 'git',
      IdentityFile: `"${file('key')}"`,
      IdentitiesOnly: 'yes',
      IdentityAgent: 'none',
      PreferredAuthentications: 'publickey',
      BatchMode: 'yes',
      HostKeyAlias: ALIAS,
      UserKnownHostsFile: `"${file('known_hosts')}"`,
      GlobalKnownHostsFile: '/dev/null',
      StrictHostKeyChecking: this.hostKey ? 'yes' : 'accept-new',
      CheckHostIP: 'no',
      UpdateHostKeys: 'no',
      ConnectTimeout: IDLE_TIMEOUT_MS / 1000,
      ServerAliveInterval: IDLE_TIMEOUT_MS / 1000,
      ServerAliveCountMax: 1,
    };
    return Object.entries(settings)
      .map(([name, value]) => `${name} ${value}\n`)
      .join('');
  }
}

const FAULTS: [said: RegExp, code: SourceFailure['code'], fault: string][] = [
  [
    /Host key verification failed/,
    'HOST_KEY_CHANGED',
    'has another host key than the one that is required. If its owner has changed the key, give the new one as hostKey',
  ],
  [
    /^Load key /m,
    'SOURCE_ACCESS_DENIED',
    'was not tried, because the deploy key is damaged or has a passphrase',
  ],
  [
    /Permission denied/,
    'SOURCE_ACCESS_DENIED',
    'refused the deploy key, or the key has a passphrase',
  ],
  [/couldn't find remote ref/, 'SOURCE_NOT_FOUND', 'has no such branch or tag'],
  [
    /ssh: (command )?not found/,
    'SOURCE_UNREACHABLE',
    'needs the ssh program. Install it on the server',
  ],
  [
    /not appear to be a git repository|not (be )?found/i,
    'SOURCE_NOT_FOUND',
    'is no repository that this source may read',
  ],
  [/Connection refused/, 'SOURCE_UNREACHABLE', 'refused the connection'],
  [/timed out|not responding/, 'SOURCE_UNREACHABLE', 'did not answer in time'],
];

/**
 * Explains a failed fetch. Git's output is left out: it holds local paths, and text from the
 * remote.
 */
export function fetchFailure({ source }: SyncSession, { message }: GitFailed): SourceFailure {
  const [, code = 'SOURCE_UNREACHABLE', fault = 'broke off before the commit was fetched whole'] =
    FAULTS.find(([said]) => said.test(message)) ?? [];
  return new SourceFailure(code, `${source.url} ${fault}.`);
}
