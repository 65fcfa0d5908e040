import { Injectable } from '@nestjs/common';
import { type Sql, sql, type Transaction } from '../../common/database/index.js';
import { fingerprint } from '../../common/hashing.js';
import { newId } from '../../common/ids.js';
import { activeTraceparent } from '../../common/tracing.js';
import type { Envelope } from './broker.js';
import { ConsumerRegistry } from './consumer-registry.js';
import { Relay } from './relay.js';
import type { Topic } from './topic.js';

export interface SendOptions {
  delayMs?: number;
  /** Lower goes first. */
  priority?: number;
  /** The trace to continue. By default, the active one. */
  traceparent?: string;
}

export function envelope<Payload extends object>(
  topic: Topic<Payload>,
  payload: Payload,
  { delayMs = 0, priority = 0, traceparent }: SendOptions = {},
): Envelope {
  return {
    id: newId('msg'),
    topic: topic.name,
    queue: topic.queue,
    payload,
    payloadSha256: fingerprint(payload),
    traceparent: activeTraceparent(traceparent),
    priority,
    delayMs,
  };
}

/**
 * The transactional outbox: a message commits with the change that it announces, and is published
 * after the commit.
 */
@Injectable()
export class Outbox {
  constructor(
    private readonly relay: Relay,
    private readonly consumers: ConsumerRegistry,
  ) {}

  send<Payload extends object>(
    tx: Transaction,
    topic: Topic<Payload>,
    payload: Payload,
    options?: SendOptions,
  ): Promise<void> {
    return this.sendAll(tx, [envelope(topic, payload, options)]);
  }

  async sendAll(tx: Transaction, envelopes: Envelope[]): Promise<void> {
    const wanted = this.withConsumers(envelopes);
    if (wanted.length === 0) return;
    await tx.run(this.insertion(wanted, sql`true`));
    this.publishAfterCommit(tx, wanted);
  }

  /**
   * Drops the messages on the `news` queue that no consumer wants. With `insertion` and
   * `publishAfterCommit`, this does what `sendAll` does, for a sender that builds its own
   * statement.
   */
  withConsumers(envelopes: Envelope[]): Envelope[] {
    return envelopes.filter(
      ({ topic, queue, payload }) =>
        queue !== 'news' ||
        this.consumers.of(topic).some((consumer) => consumer.wants?.(payload) ?? true),
    );
  }

  insertion(envelopes: Envelope[], condition: Sql): Sql {
    return sql`
      INSERT INTO outbox (id, topic, queue, payload, payload_sha256, traceparent, priority, available_at)
      SELECT id, topic, queue, payload, "payloadSha256", traceparent, priority, now() + "delayMs" * interval '1 ms'
      FROM jsonb_to_recordset(${JSON.stringify(envelopes)}) AS sent(
        id text, topic text, queue text, payload jsonb, "payloadSha256" text, traceparent text,
        priority integer, "delayMs" float8)
      WHERE ${condition}`;
  }

  publishAfterCommit(tx: Transaction, envelopes: Envelope[]): void {
    tx.afterCommit(() => this.relay.publishSoon(envelopes));
  }
}
