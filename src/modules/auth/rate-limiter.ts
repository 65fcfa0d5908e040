import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { RateLimiterMemory, RateLimiterRedis, RateLimiterRes } from 'rate-limiter-flexible';
import { Problem } from '../../common/problem.js';
import { RedisConnections } from '../../common/redis/redis-connections.js';
import { AuthSettings } from './auth.settings.js';
import { hasRole, type Principal } from './principal.js';

/**
 * A process reserves this fraction of the limit at a time. What it leaves unused is lost for that
 * second.
 */
const RESERVED_FRACTION = 0.02;

/** A block of requests that was counted in Redis in advance, in one round trip. */
interface Reservation {
  /** How much of the limit was left before this block. */
  remaining: Promise<number>;
  used: number;
  endsAt: number;
}

/**
 * Limits the requests of each credential. They are counted in Redis across all API processes, or by
 * each process alone while Redis is unreachable.
 */
@Injectable()
export class RateLimiter {
  /** Requests a second. All the visitors of a widget count as one key. */
  readonly limit: number;
  private readonly limiter: RateLimiterRedis;
  private readonly reservationSize: number;
  private readonly reservations = new LRUCache<string, Reservation>({ max: 10_000 });

  constructor({ rateLimit }: AuthSettings, redis: RedisConnections) {
    const window = { points: rateLimit, duration: 1 };
    this.limit = rateLimit;
    this.reservationSize = Math.ceil(rateLimit * RESERVED_FRACTION);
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
    const reservation = this.reservationFor(caller.credentialId);
    const position = ++reservation.used;
    if (position <= (await reservation.remaining)) return undefined;
    const detail = `A key may make ${this.limit} requests a second. Try again after Retry-After.`;
    return Problem.tooMany('RATE_LIMITED', detail, 1);
  }

  private reservationFor(credentialId: string): Reservation {
    const current = this.reservations.get(credentialId);
    if (current && current.used < this.reservationSize && performance.now() < current.endsAt)
      return current;
    const requestedAt = performance.now();
    const remaining = this.reserve(credentialId).then(({ consumedPoints, msBeforeNext }) => {
      reservation.endsAt = requestedAt + msBeforeNext;
      return this.limit - (consumedPoints - this.reservationSize);
    });
    const reservation: Reservation = { remaining, used: 0, endsAt: requestedAt + 1000 };
    this.reservations.set(credentialId, reservation);
    return reservation;
  }

  private reserve(credentialId: string): Promise<RateLimiterRes> {
    return this.limiter.consume(credentialId, this.reservationSize).catch((refusal: unknown) => {
      if (refusal instanceof RateLimiterRes) return refusal;
      throw refusal;
    });
  }
}
