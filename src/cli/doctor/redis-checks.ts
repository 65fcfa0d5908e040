import { Redis } from 'ioredis';
import { OperatorError } from '../../common/operator-error.js';
import { evictionFault } from '../../common/redis/redis-connections.js';
import { RedisSettings } from '../../common/redis/redis.settings.js';
import { readSettings } from '../../common/settings/setting.js';
import { type Check, check } from './check.js';

const OLDEST_VERSION = 7;

export async function checkRedis(): Promise<Check[]> {
  const redis = new Redis(readSettings(RedisSettings).url ?? '', {
    retryStrategy: null,
    commandTimeout: 5000,
  });
  let cause: Error | undefined;
  redis.on('error', (error) => (cause ??= error));
  try {
    const about = await redis.info('server').catch(() => {
      throw new OperatorError(
        `Cannot use Redis (${cause?.message ?? 'no reply'}). Check REDIS_URL.`,
      );
    });
    const version = /^redis_version:(\S+)/m.exec(about)?.[1] ?? 'unknown';
    return [
      check(
        'redis',
        `Version ${version}.`,
        parseInt(version) < OLDEST_VERSION &&
          `Version ${version} is too old. Use ${OLDEST_VERSION} or later.`,
      ),
      check('eviction', 'Redis evicts nothing.', await evictionFault(redis), 'warning'),
    ];
  } finally {
    redis.disconnect();
  }
}
