import { LRUCache } from 'lru-cache';
import { FairQueue } from '../../../common/fair-queue.js';
import { Postponed } from '../../outbox/index.js';

/**
 * The limit for one webhook. It is low enough that all of a project's webhooks together leave a
 * worker capacity for other projects.
 */
const MAX_CONCURRENT_ATTEMPTS = 8;
const MAX_WAIT_MS = 1000;
const POSTPONE_MS = 3000;

/**
 * Limits the concurrent attempts of each webhook, so that a receiver which hangs cannot occupy all
 * of a worker's delivery slots.
 */
export class ReceiverLimiter {
  private readonly queues = new LRUCache<string, FairQueue>({ max: 10_000 });

  /** Runs `attempt` once the webhook has a free slot. Throws `Postponed` if that takes too long. */
  async run<T>(webhookId: string, attempt: () => Promise<T>): Promise<T> {
    const queue = this.queues.get(webhookId) ?? new FairQueue(MAX_CONCURRENT_ATTEMPTS);
    this.queues.set(webhookId, queue);
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(new Postponed(POSTPONE_MS)), MAX_WAIT_MS);
    try {
      return await queue.run(webhookId, timeout.signal, attempt);
    } finally {
      clearTimeout(timer);
    }
  }
}
