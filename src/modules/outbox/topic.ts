import { extensionPoint } from '../../common/extension-point.js';

/** Work that can back up has a queue of its own, so that it delays nothing else. */
export const QUEUES = ['runs', 'evaluations', 'ingestions', 'vault', 'webhooks', 'news'] as const;
export type QueueName = (typeof QUEUES)[number];

/** A payload holds ids only: it is copied to Redis and shown on Bull Board. */
export interface Topic<Payload extends object> {
  readonly name: string;
  readonly queue: QueueName;
  /** Never set. It carries the type. */
  readonly payload?: Payload;
}

/**
 * A topic on the `news` queue is an event: it may have any number of consumers, and with none its
 * messages are not stored. A topic on any other queue is a job, and must have exactly one consumer.
 */
export function defineTopic<Payload extends object>(
  name: string,
  queue: QueueName = 'news',
): Topic<Payload> {
  const topic = { name, queue };
  definedTopics.push(topic);
  return topic;
}

export const definedTopics: Topic<object>[] = [];

export interface Message<Payload extends object = object> {
  /** The outbox row's id, and the BullMQ job's. */
  id: string;
  topic: string;
  payload: Payload;
  payloadSha256: string;
  traceparent: string;
}

/**
 * Delivery is at least once, in any order, and a throw is retried with back-off together with the
 * topic's other consumers. So `consume` must be idempotent, by nature or through the `Inbox`.
 * Many run at once: share work between them with a `Batcher`.
 */
export interface Consumer<Payload extends object = object> {
  readonly topic: Topic<Payload>;
  /**
   * Filters events before they are stored. It is called in the sender's process, so it must answer
   * from memory, and return true if in doubt.
   */
  wants?(payload: Payload): boolean;
  /** `stopping` aborts when the process has no more time to drain. */
  consume(message: Message<Payload>, stopping: AbortSignal): Promise<void>;
}

export const OutboxConsumer = extensionPoint<Consumer>();

/**
 * Thrown by a consumer that cannot start yet. The job frees its slot, and is delivered again after
 * the delay.
 */
export class Postponed extends Error {
  constructor(readonly delayMs: number) {
    super('The message is to be delivered again later.');
  }
}
