import { Injectable } from '@nestjs/common';
import { type Principal, RateLimiter } from '../auth/index.js';

/** The rate limit, for reads. Submission applies it by itself, and a cancel is never refused. */
@Injectable()
export class Meter {
  constructor(private readonly rateLimit: RateLimiter) {}

  async count(caller: Principal): Promise<void> {
    const refusal = await this.rateLimit.count(caller);
    if (refusal) throw refusal;
  }
}
