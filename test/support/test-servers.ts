import { join } from 'node:path';
import { findPostgres, RedisServer } from '../../src/cli/local-servers/index.js';
import { run } from './programs.js';

export class TestRedis extends RedisServer {
  /** One command on a connection of its own. */
  async call(name: string, ...args: (string | number)[]): Promise<unknown> {
    const { Redis } = await import('ioredis');
    const redis = new Redis(this.url, { retryStrategy: null });
    return redis.call(name, ...args).finally(() => redis.disconnect());
  }

  async flush(): Promise<void> {
    await this.call('FLUSHALL');
  }
}

/** Runs `pg_dump` or `psql`, and gives its output. */
export async function postgresTool(name: string, args: string[], input?: string): Promise<string> {
  const { code, stdout, stderr } = await run(join(findPostgres() ?? '', name), args, { input });
  if (code !== 0) throw new Error(`${name} failed: ${stderr}`);
  return stdout;
}
