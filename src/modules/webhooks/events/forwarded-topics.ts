import type { Type } from '@nestjs/common';
import { REPORT_STALE } from '../../freshness/index.js';
import { HANDOFF_DECIDED, HANDOFF_OPENED, HANDOFF_OVERDUE } from '../../handoff/index.js';
import { type Consumer, type Message, OutboxConsumer, type Topic } from '../../outbox/index.js';
import { RELEASE_DECIDED } from '../../policy/index.js';
import { SOURCE_FAILED } from '../../sources/index.js';
import { Announcer } from './announcer.js';
import type { DataOf } from './event-data.js';
import type { EventType } from './webhook-event.js';

export const FORWARDERS = [
  forwarding(HANDOFF_OPENED, 'handoff.opened'),
  forwarding(HANDOFF_DECIDED, 'handoff.decided'),
  forwarding(HANDOFF_OVERDUE, 'handoff.overdue'),
  forwarding(REPORT_STALE, 'report.stale'),
  forwarding(SOURCE_FAILED, 'source.failed'),
  forwarding(RELEASE_DECIDED, 'release.decided'),
];

function forwarding<Event extends EventType, Payload extends DataOf<Event> & object>(
  topic: Topic<Payload>,
  type: Event,
): Type<Consumer<Payload>> {
  @OutboxConsumer()
  class Forwarder implements Consumer<Payload> {
    readonly topic = topic;

    constructor(private readonly announcer: Announcer) {}

    consume(message: Message<Payload>): Promise<void> {
      return this.announcer.announce(message, type, message.payload);
    }
  }
  return Forwarder;
}
