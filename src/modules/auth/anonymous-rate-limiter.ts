import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { sha256 } from '../../common/hashing.js';
import { Problem } from '../../common/problem.js';
import { AuthSettings } from './auth.settings.js';

const WINDOW_MS = 1000;
const MAX_WAITING_LOOKUPS = 100;

/**
 * Limits the requests that show no valid key, for each address and in each process. Callers behind
 * one proxy may share an address, so a key that has been accepted here is never held up by it.
 */
@Injectable()
export class AnonymousRateLimiter {
  private readonly windows = new LRUCache<string, { requests: number }>({
    max: 10_000,
    ttl: WINDOW_MS,
  });
  private readonly acceptedDigests = new LRUCache<string, true>({ max: 10_000 });
  private readonly oneAtATime = pLimit(1);

  constructor(private readonly settings: AuthSettings) {}

  /** Counts one request, and throws if the address is over the limit. */
  count(address: string): void {
    const window = this.windows.get(address) ?? { requests: 0 };
    if (window.requests === 0) this.windows.set(address, window);
    if (++window.requests > this.settings.rateLimit) throw this.refusal();
  }

  /**
   * Looks up a credential, and counts the request if it is invalid. Once an address is over the
   * limit, its unknown credentials are looked up one at a time, so guessing cannot flood the
   * database.
   */
  async check<Caller>(
    address: string,
    credential: string,
    lookUp: () => Promise<Caller | undefined>,
  ) {
    const digest = sha256(credential);
    const isOver = (this.windows.get(address)?.requests ?? 0) >= this.settings.rateLimit;
    const mustQueue = isOver && !this.acceptedDigests.has(digest);
    if (mustQueue && this.oneAtATime.pendingCount >= MAX_WAITING_LOOKUPS) throw this.refusal();
    let caller: Caller | undefined;
    try {
      caller = await (mustQueue ? this.oneAtATime(lookUp) : lookUp());
    } catch (error) {
      if (!(error instanceof Problem) || error.status !== 401) throw error;
      this.count(address);
      throw error;
    }
    if (caller) {
      this.acceptedDigests.set(digest, true);
    } else {
      this.acceptedDigests.delete(digest);
      this.count(address);
    }
    return caller;
  }

  private refusal(): Problem {
    const detail = `An address may make ${this.settings.rateLimit} requests a second with no valid key. Try again after Retry-After.`;
    return Problem.tooMany('RATE_LIMITED', detail, 1);
  }
}
