import { getQueueToken } from '@nestjs/bullmq';
import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import type { JobsOptions, Queue } from 'bullmq';
import { within } from '../../common/deadline.js';
import { RedisConnections } from '../../common/redis/redis-connections.js';
import { type Message, type QueueName, QUEUES } from './topic.js';

export interface Envelope extends Message {
  queue: QueueName;
  priority: number;
  delayMs: number;
}

export type JobState = 'pending' | 'missing' | 'finished' | 'failed';

const REPLY_MS = 3000;

/** Finished jobs are kept for a while, only for Bull Board. The outbox is the source of truth. */
const JOB_OPTIONS: JobsOptions = {
  attempts: 12,
  backoff: { type: 'custom' },
  removeOnComplete: { count: 200, age: 3600 },
  removeOnFail: { count: 1000, age: 86_400 },
};

/** The producing side of BullMQ. Every call fails quickly while Redis is unreachable. */
@Injectable()
export class Broker {
  constructor(
    private readonly modules: ModuleRef,
    private readonly redis: RedisConnections,
  ) {}

  queue(name: QueueName): Queue<Message> {
    return this.modules.get<Queue<Message>>(getQueueToken(name), { strict: false });
  }

  /** BullMQ ignores an id that it still holds, so publishing twice is harmless. */
  async add(envelopes: Envelope[]): Promise<void> {
    if (!this.redis.isUp) throw new Error('Redis is unreachable.');
    const additions = QUEUES.map(async (name) => {
      const jobs = envelopes
        .filter(({ queue }) => queue === name)
        .map(({ queue, priority, delayMs, ...message }) => ({
          name: message.topic,
          data: message,
          opts: { ...JOB_OPTIONS, jobId: message.id, priority, delay: Math.ceil(delayMs) },
        }));
      if (jobs.length > 0) await this.queue(name).addBulk(jobs);
    });
    await within(REPLY_MS, Promise.all(additions));
  }

  /** Reads the job hashes in one pipeline: `getJobState` searches the waiting list for each job. */
  async statesOf(envelopes: Envelope[]): Promise<JobState[]> {
    const pipeline = this.redis.shared.pipeline();
    for (const { queue, id } of envelopes) {
      pipeline.hmget(this.queue(queue).toKey(id), 'timestamp', 'finishedOn', 'returnvalue');
    }
    return ((await pipeline.exec()) ?? []).map(([error, fields]) => {
      if (error) throw error;
      const [added, finished, returned] = fields as (string | null)[];
      if (!added) return 'missing';
      if (!finished) return 'pending';
      return returned === null ? 'failed' : 'finished';
    });
  }

  /**
   * BullMQ removes old jobs only when new ones finish, so an idle queue must be cleaned explicitly.
   */
  async dropFinished(olderThanMs: number, limit: number): Promise<number> {
    if (!this.redis.isUp) return 0;
    const dropped = await Promise.all(
      QUEUES.map((name) => this.queue(name).clean(olderThanMs, limit, 'completed')),
    );
    return dropped.flat().length;
  }

  async remove({ queue, id }: Envelope): Promise<void> {
    await within(REPLY_MS, this.queue(queue).remove(id));
  }
}
