import { Injectable } from '@nestjs/common';
import { RateLimiterMemory, RateLimiterRedis, RateLimiterRes } from 'rate-limiter-flexible';
import { Problem } from '../../common/problem.js';
import { RedisConnections } from '../../common/redis/redis-connections.js';
import { AuthSettings } from './auth.settings.js';
import { hasRole, type Principal } from './principal.js';

/** Counted in Redis across all API processes, and by each process alone while Redis is away. */
@Injectable()
export class RateLimit {
  private readonly limiter: RateLimiterRedis;

  constructor(
    private readonly settings: AuthSettings,
    redis: RedisConnections,
  ) {
    const window = { points: settings.rateLimit, duration: 1 };
    this.limiter = new RateLimiterRedis({
      ...window,
      storeClient: redis.shared,
      keyPrefix: 'footnote:rate',
      insuranceLimiter: new RateLimiterMemory(window),
    });
  }

  /** Counts one request, and gives the refusal if it is over the limit. */
  async count(caller: Principal): Promise<Problem | undefined> {
    if (hasRole(caller, 'operator')) return undefined;
    try {
      await this.limiter.consume(caller.credentialId);
      return undefined;
    } catch (refusal) {
      if (!(refusal instanceof RateLimiterRes)) throw refusal;
      const detail = `A key may make ${this.settings.rateLimit} requests a second. Try again after Retry-After.`;
      return Problem.tooMany('RATE_LIMITED', detail, 1);
    }
  }
}
