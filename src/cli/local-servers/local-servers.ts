import { spawn, type ChildProcess } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { DataDirectory } from '../../common/data-directory/index.js';
import { OperatorError } from '../../common/operator-error.js';
import { SERVERS_FOLDER } from './local-server.js';
import type { ServerName } from './programs.js';
import { connectToSupervisor, receive, send, type SupervisorReply } from './supervisor-socket.js';

const VARIABLES = { postgres: 'DATABASE_URL', redis: 'REDIS_URL' } as const;
const SUPERVISOR = fileURLToPath(new URL('supervisor.main.js', import.meta.url));
const POLL_MS = 20;
const RETRY_MS = 1000;

/** Those of `names` that the environment gives no URL for. */
export function unconfiguredServers(names: ServerName[] = ['postgres', 'redis']): ServerName[] {
  return names.filter((name) => !process.env[VARIABLES[name]]?.trim());
}

/** Runs `work` with DATABASE_URL and REDIS_URL set, to private servers where they were not. */
export async function withServers<T>(work: () => Promise<T>, names?: ServerName[]): Promise<T> {
  const needed = unconfiguredServers(names);
  if (needed.length === 0) return work();
  const servers = await LocalServers.attach(needed);
  try {
    for (const name of needed) process.env[VARIABLES[name]] = servers.urls[name];
    return await work();
  } finally {
    for (const name of needed) Reflect.deleteProperty(process.env, VARIABLES[name]);
    await servers.release();
  }
}

/**
 * One process's connection to the supervisor of a data directory's servers. The first to attach
 * starts them.
 */
export class LocalServers {
  urls: Partial<Record<ServerName, string>> = {};
  private connection?: Socket;
  private released = false;

  private constructor(
    private readonly names: ServerName[],
    private readonly directory: DataDirectory,
  ) {}

  static async attach(names: ServerName[], directory = new DataDirectory()): Promise<LocalServers> {
    const servers = new LocalServers(names, directory);
    await servers.connect();
    return servers;
  }

  /** For the last holder, resolves once the servers have stopped. */
  async release(): Promise<void> {
    this.released = true;
    await this.disconnect();
  }

  private async connect(): Promise<void> {
    let reply: SupervisorReply | undefined;
    while (!reply) {
      this.connection = await this.reachSupervisor();
      send(this.connection, this.names);
      reply = await receive<SupervisorReply>(this.connection);
    }
    if ('error' in reply) {
      await this.disconnect();
      throw new OperatorError(reply.error);
    }
    this.urls = reply.urls;
    this.connection?.once('close', () => void this.replaceSupervisor());
  }

  private async replaceSupervisor(): Promise<void> {
    if (this.released) return;
    await this.connect().catch(() => setTimeout(() => void this.replaceSupervisor(), RETRY_MS));
  }

  private async disconnect(): Promise<void> {
    const { connection } = this;
    if (!connection || connection.closed) return;
    await new Promise((resolve) => connection.once('close', resolve).end());
  }

  private async reachSupervisor(): Promise<Socket> {
    const folder = this.directory.ensure(SERVERS_FOLDER);
    const logFile = join(folder, 'supervisor.log');
    let launched: ChildProcess | undefined;
    for (;;) {
      const connection = await connectToSupervisor(folder);
      if (connection) return connection;
      if (launched?.exitCode || launched?.signalCode) {
        throw new OperatorError(`The private servers' supervisor failed. See ${logFile}.`);
      }
      if (launched?.exitCode !== null) launched = this.launchSupervisor(logFile);
      await sleep(POLL_MS);
    }
  }

  /** Detached, so that Ctrl-C reaches the service alone and its servers outlast its drain. */
  private launchSupervisor(logFile: string): ChildProcess {
    const log = openSync(logFile, 'a', 0o600);
    const supervisor = spawn(process.execPath, [SUPERVISOR, this.directory.path], {
      detached: true,
      env: { ...process.env, NODE_OPTIONS: '' },
      stdio: ['ignore', log, log],
    });
    closeSync(log);
    supervisor.unref();
    return supervisor;
  }
}
