import { Injectable } from '@nestjs/common';
import { type Principal, RateLimiter } from '../auth/index.js';

/**
 * Applies the caller's rate limit to MCP reads. Submitting a task applies the limit by itself, and
 * a cancel is never refused.
 */
@Injectable()
export class ReadRateLimiter {
  constructor(private readonly rateLimit: RateLimiter) {}

  async count(caller: Principal): Promise<void> {
    const refusal = await this.rateLimit.count(caller);
    if (refusal) throw refusal;
  }
}
