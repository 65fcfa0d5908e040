import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { RateLimiterMemory, RateLimiterRedis, RateLimiterRes } from 'rate-limiter-flexible';
import { Problem } from '../../common/problem.js';
import { RedisConnections } from '../../common/redis/redis-connections.js';
import { AuthSettings } from './auth.settings.js';
import { hasRole, type Principal } from './principal.js';

/** A process draws this part of the limit at a time. What it leaves unused is lost for that second. */
const SHARE_OF_LIMIT = 0.02;

/** Requests that were counted in Redis ahead of time, in one trip. */
interface Share {
  /** What was left of the limit before them. */
  room: Promise<number>;
  taken: number;
  endsAt: number;
}

/** Counted in Redis across all API processes, and by each process alone while Redis is away. */
@Injectable()
export class RateLimit {
  /** Requests a second. All the visitors of a widget count as one key. */
  readonly limit: number;
  private readonly limiter: RateLimiterRedis;
  private readonly shareSize: number;
  private readonly shares = new LRUCache<string, Share>({ max: 10_000 });

  constructor({ rateLimit }: AuthSettings, redis: RedisConnections) {
    const window = { points: rateLimit, duration: 1 };
    this.limit = rateLimit;
    this.shareSize = Math.ceil(rateLimit * SHARE_OF_LIMIT);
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
    const share = this.shareOf(caller.credentialId);
    const place = ++share.taken;
    if (place <= (await share.room)) return undefined;
    const detail = `A key may make ${this.limit} requests a second. Try again after Retry-After.`;
    return Problem.tooMany('RATE_LIMITED', detail, 1);
  }

  private shareOf(credentialId: string): Share {
    const open = this.shares.get(credentialId);
    if (open && open.taken < this.shareSize && performance.now() < open.endsAt) return open;
    const askedAt = performance.now();
    const room = this.draw(credentialId).then(({ consumedPoints, msBeforeNext }) => {
      share.endsAt = askedAt + msBeforeNext;
      return this.limit - (consumedPoints - this.shareSize);
    });
    const share: Share = { room, taken: 0, endsAt: askedAt + 1000 };
    this.shares.set(credentialId, share);
    return share;
  }

  private draw(credentialId: string): Promise<RateLimiterRes> {
    return this.limiter.consume(credentialId, this.shareSize).catch((refusal: unknown) => {
      if (refusal instanceof RateLimiterRes) return refusal;
      throw refusal;
    });
  }
}
