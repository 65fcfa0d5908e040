import { once } from 'node:events';
import { Injectable, Logger, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import type { Redis, RedisOptions } from 'ioredis';
import { OperatorError } from '../operator-error.js';
import { connectToRedis, isRefusedLogin } from './redis-client.js';
import { RedisSettings } from './redis.settings.js';

const FIRST_CONNECTION_MS = 2000;

/**
 * Opens and closes the process's Redis connections. They reconnect for ever and nothing waits for
 * them, because Redis carries only wake-ups.
 */
@Injectable()
export class RedisConnections implements OnModuleInit, OnApplicationShutdown {
  /** Its commands fail at once while Redis is unreachable. Other connections queue theirs. */
  readonly shared: Redis;
  private readonly logger = new Logger(RedisConnections.name);
  private readonly opened = new Set<Redis>();

  constructor(private readonly settings: RedisSettings) {
    this.shared = this.open({
      enableOfflineQueue: false,
      maxRetriesPerRequest: 0,
      commandTimeout: 2000,
    });
  }

  open(
    options: Pick<
      RedisOptions,
      'enableOfflineQueue' | 'maxRetriesPerRequest' | 'commandTimeout'
    > = {},
  ): Redis {
    const connection = connectToRedis(this.settings.url, {
      maxRetriesPerRequest: null,
      retryStrategy: (tries) => Math.min(tries * 50, 1000),
      // A primary that a failover has demoted keeps its connections, and refuses every write.
      reconnectOnError: ({ message }) => message.includes('READONLY'),
      ...options,
    });
    connection.on('error', () => undefined);
    connection.once('end', () => this.opened.delete(connection));
    this.opened.add(connection);
    return connection;
  }

  get isUp(): boolean {
    return this.shared.status === 'ready';
  }

  /**
   * Stops the start if the password is wrong. An unreachable server does not, since it may come
   * back.
   */
  async onModuleInit(): Promise<void> {
    const signal = AbortSignal.timeout(FIRST_CONNECTION_MS);
    const outcome =
      this.isUp || (await once(this.shared, 'ready', { signal }).catch((error: unknown) => error));
    if (isRefusedLogin(outcome)) throw new OperatorError(refusedLogin(outcome));
    this.logOutages();
  }

  onApplicationShutdown(): void {
    for (const connection of this.opened) connection.disconnect();
  }

  private logOutages(): void {
    let isDown = false;
    this.shared.on('error', (error) => {
      const fault = isRefusedLogin(error) ? refusedLogin(error) : 'Redis is unreachable.';
      if (!isDown) this.logger.warn({ msg: `${fault} Tasks wait in Postgres.`, error });
      isDown = true;
    });
    this.shared.on('ready', () => {
      if (isDown) this.logger.log('Redis is back.');
      isDown = false;
      void this.warnOfEviction();
    });
    if (this.isUp) void this.warnOfEviction();
  }

  private async warnOfEviction(): Promise<void> {
    const fault = await evictionFault(this.shared);
    if (fault) this.logger.warn(fault);
  }
}

function refusedLogin({ message }: Error): string {
  return `Redis refuses the user or password in REDIS_URL (${message.split(' ')[0]}).`;
}

/**
 * Returns a warning if Redis may evict keys. It reads `INFO`, since hosted servers often disable
 * `CONFIG`.
 */
export async function evictionFault(redis: Redis): Promise<string | undefined> {
  const memory = await redis.info('memory');
  const policy = /^maxmemory_policy:(\S+)/m.exec(memory)?.[1];
  if (policy === undefined || policy === 'noeviction') return undefined;
  return `Redis has the eviction policy ${policy}, which can drop queued messages and delay tasks. Set maxmemory-policy to noeviction.`;
}
