import { Injectable } from '@nestjs/common';
import { RateLimiterMemory, RateLimiterRedis } from 'rate-limiter-flexible';
import { Problem } from '../../../common/problem.js';
import { RedisConnections } from '../../../common/redis/redis-connections.js';

const SECONDS = { second: 1, minute: 60, day: 86_400 };
type Period = keyof typeof SECONDS;

export interface Allowance {
  /** With `what`, it words the refusal: "One address", "questions". */
  who: string;
  what: string;
  limit: number;
  period: Period;
}

/** Counted in Redis across all API processes, and by each process alone while Redis is away. */
@Injectable()
export class WindowCounters {
  private readonly counters: Record<Period, RateLimiterRedis>;

  constructor(redis: RedisConnections) {
    const counter = (period: Period) => {
      // Each widget has its own limits, so the library only counts.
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

  /** Counts one more under `key`, and throws the refusal if that is too many. */
  async count(key: string, { who, what, limit, period }: Allowance): Promise<void> {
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
    allowance: Allowance,
    next: () => Promise<void>,
  ): Promise<void> {
    try {
      await this.count(key, allowance);
      await next();
    } catch (error) {
      await this.counters[allowance.period].reward(`${allowance.what}:${key}`);
      throw error;
    }
  }
}
