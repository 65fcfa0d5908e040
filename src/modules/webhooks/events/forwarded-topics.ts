import type { Type } from '@nestjs/common';
import { REPORT_STALE } from '../../freshness/index.js';
import { HANDOFF_DECIDED, HANDOFF_OPENED, HANDOFF_OVERDUE } from '../../handoff/index.js';
import { type Consumer, type Message, OutboxConsumer, type Topic } from '../../outbox/index.js';
import { RELEASE_DECIDED } from '../../policy/index.js';
import { Announcer } from './announcer.js';
import type { EventType } from './webhook-event.js';

const HANDOFF = ['projectId', 'taskId', 'handoffId', 'reasonCode', 'owner'] as const;

export const FORWARDERS = [
  forwarding(HANDOFF_OPENED, 'handoff.opened', HANDOFF),
  forwarding(HANDOFF_DECIDED, 'handoff.decided', [...HANDOFF, 'decision']),
  forwarding(HANDOFF_OVERDUE, 'handoff.overdue', HANDOFF),
  forwarding(REPORT_STALE, 'report.stale', ['projectId', 'taskId', 'corpusVersion']),
  forwarding(RELEASE_DECIDED, 'release.decided', ['releaseId', 'decisionId', 'status']),
];

/** Fields are named one by one, so that a new one in a topic does not leave the service unasked. */
function forwarding<Payload extends object>(
  topic: Topic<Payload>,
  type: EventType,
  fields: readonly (keyof Payload & string)[],
): Type<Consumer<Payload>> {
  @OutboxConsumer()
  class Forwarder implements Consumer<Payload> {
    readonly topic = topic;

    constructor(private readonly announcer: Announcer) {}

    consume(message: Message<Payload>): Promise<void> {
      const data = Object.fromEntries(fields.map((field) => [field, message.payload[field]]));
      return this.announcer.announce(message, type, data);
    }
  }
  return Forwarder;
}
