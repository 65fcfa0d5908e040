import { createServer, type Socket } from 'node:net';
import type { DataDirectory } from '../../common/data-directory/index.js';
import { PostgresServer } from './postgres-server.js';
import type { ServerName } from './programs.js';
import { RedisServer } from './redis-server.js';
import { SupervisedServer } from './supervised-server.js';
import { becomeSupervisor, receive, send } from './supervisor-socket.js';

const SERVER_CLASSES = { postgres: PostgresServer, redis: RedisServer };
const FIRST_CLIENT_DEADLINE_MS = 30_000;

/**
 * Runs a data directory's servers for as long as any process holds a connection to it. The
 * system closes the connection of a process that is killed, so that counts as leaving too.
 */
export class Supervisor {
  private readonly listener = createServer(
    { allowHalfOpen: true },
    (client) => void this.serve(client),
  );
  private readonly clients = new Set<Socket>();
  private readonly servers = new Map<ServerName, SupervisedServer>();
  private stopping = false;

  constructor(private readonly directory: DataDirectory) {}

  async run(): Promise<void> {
    if (!(await becomeSupervisor(this.listener))) this.exit();
    setTimeout(() => void this.stopIfUnused(), FIRST_CLIENT_DEADLINE_MS);
  }

  private async serve(client: Socket): Promise<void> {
    client.on('error', () => client.destroy());
    client
      .once('end', () => void this.release(client))
      .once('close', () => void this.release(client));
    const names = await receive<ServerName[]>(client);
    // A client that arrives during shutdown is disconnected at exit, and starts the next
    // supervisor.
    if (!names || this.stopping) return;
    this.clients.add(client);
    try {
      const started = names.map(async (name) => [name, await this.server(name).started] as const);
      send(client, { urls: Object.fromEntries(await Promise.all(started)) });
    } catch (error) {
      send(client, { error: (error as Error).message });
    }
  }

  private server(name: ServerName): SupervisedServer {
    const server =
      this.servers.get(name) ?? new SupervisedServer(new SERVER_CLASSES[name](this.directory));
    this.servers.set(name, server);
    return server;
  }

  /**
   * The last client's connection stays open until the servers are down, so that it can wait for
   * that.
   */
  private async release(client: Socket): Promise<void> {
    if (this.clients.delete(client)) await this.stopIfUnused();
    client.destroy();
  }

  private async stopIfUnused(): Promise<void> {
    if (this.clients.size > 0 || this.stopping) return;
    this.stopping = true;
    await Promise.allSettled([...this.servers.values()].map((server) => server.stop()));
    this.exit();
  }

  private exit(): never {
    this.listener.close();
    process.exit();
  }
}
