import { Injectable } from '@nestjs/common';
import { RateLimiterMemory, RateLimiterRedis } from 'rate-limiter-flexible';
import { Problem } from '../../../common/problem.js';
import { RedisConnections } from '../../../common/redis/redis-connections.js';

const SECONDS = { second: 1, minute: 60, day: 86_400 };
type Period = keyof typeof SECONDS;

export interface WindowLimit {
  /** `who` and `what` go into the error message, as in "One address" and "questions". */
  who: string;
  what: string;
  limit: number;
  period: Period;
}

/**
 * A fixed-window rate limiter. It counts in Redis across all API processes, and in each process's
 * memory while Redis is down.
 */
@Injectable()
export class WindowRateLimiter {
  private readonly counters: Record<Period, RateLimiterRedis>;

  constructor(redis: RedisConnections) {
    const counter = (period: Period) => {
      // Limits differ by widget, so the library only counts and `count` compares.
      const window = { points: Number.MAX_SAFE_INTEGER, duration: SECONDS[period] };
      return new RateLimiterRedis({
        ...window,
        storeClient: redis.shared,
        keyPrefix: `footnote:visitors:${period}`,
        insuranceLimiter: new RateLimiterMemory(window),
      });
    };
    this.counters = { second: counter('second'), minute: counter('minute'), day: counter('day') };
  }

  /** Counts one use under `key`, and throws a 429 if that exceeds the limit. */
  async count(key: string, { who, what, limit, period }: WindowLimit): Promise<void> {
    const { consumedPoints, msBeforeNext } = await this.counters[period].consume(`${what}:${key}`);
    if (consumedPoints <= limit) return;
    throw Problem.tooMany(
      'RATE_LIMITED',
      `${who} is limited to ${limit} ${what} a ${period}. Try again after Retry-After.`,
      Math.max(1, Math.ceil(msBeforeNext / 1000)),
    );
  }

  /** Counts one more and runs `next`. If either throws, the count is taken back. */
  async countUnlessRefused(
    key: string,
    windowLimit: WindowLimit,
    next: () => Promise<void>,
  ): Promise<void> {
    try {
      await this.count(key, windowLimit);
      await next();
    } catch (error) {
      await this.counters[windowLimit.period].reward(`${windowLimit.what}:${key}`);
      throw error;
    }
  }
}
