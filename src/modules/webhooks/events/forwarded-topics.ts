import type { Type } from '@nestjs/common';
import { REPORT_STALE } from '../../freshness/index.js';
import { HANDOFF_DECIDED, HANDOFF_OPENED, HANDOFF_OVERDUE } from '../../handoff/index.js';
import { type Consumer, type Message, OutboxConsumer, type Topic } from '../../outbox/index.js';
import { RELEASE_DECIDED } from '../../policy/index.js';
import { SOURCE_FAILED } from '../../sources/index.js';
import { EventDispatcher } from './event-dispatcher.js';
import type { DataOf } from './event-data.js';
import type { EventType } from './webhook-event.js';

export const FORWARDERS = [
  forwarderOf(HANDOFF_OPENED, 'handoff.opened'),
  forwarderOf(HANDOFF_DECIDED, 'handoff.decided'),
  forwarderOf(HANDOFF_OVERDUE, 'handoff.overdue'),
  forwarderOf(REPORT_STALE, 'report.stale'),
  forwarderOf(SOURCE_FAILED, 'source.failed'),
  forwarderOf(RELEASE_DECIDED, 'release.decided'),
];

/**
 * Makes an outbox consumer that dispatches each message of `topic` as a webhook event of `type`.
 */
function forwarderOf<Event extends EventType, Payload extends DataOf<Event> & object>(
  topic: Topic<Payload>,
  type: Event,
): Type<Consumer<Payload>> {
  @OutboxConsumer()
  class Forwarder implements Consumer<Payload> {
    readonly topic = topic;

    constructor(private readonly dispatcher: EventDispatcher) {}

    consume(message: Message<Payload>): Promise<void> {
      return this.dispatcher.dispatch(message, type, message.payload);
    }
  }
  return Forwarder;
}
