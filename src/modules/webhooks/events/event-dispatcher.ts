import { Injectable } from '@nestjs/common';
import { Batcher } from '../../../common/batcher.js';
import { Database } from '../../../common/database/index.js';
import { timeOf } from '../../../common/ids.js';
import type { Message } from '../../outbox/index.js';
import { Webhook } from '../entities/webhook.entity.js';
import { DeliveryQueue } from '../sending/delivery-queue.js';
import { type DataOf, payloadOf } from './event-data.js';
import type { EventType, WebhookEvent } from './webhook-event.js';

/** Queues one delivery of an event for each webhook that subscribes to it. */
@Injectable()
export class EventDispatcher {
  private readonly batcher = new Batcher<WebhookEvent>((events) => this.fanOut(events), {
    maxSize: 200,
    lingerMs: 25,
  });

  constructor(
    private readonly db: Database,
    private readonly queue: DeliveryQueue,
  ) {}

  /**
   * The event takes its id and time from the outbox message, so a repeated message gives the same
   * event.
   */
  dispatch<Type extends EventType>({ id }: Message, type: Type, source: DataOf<Type>) {
    const payload = payloadOf(type, timeOf(id), source);
    const { projectId = null } = payload.data as { projectId?: string };
    return this.batcher.add({ eventId: id, projectId, payload });
  }

  private async fanOut(events: WebhookEvent[]): Promise<void> {
    const webhooks = await this.db.orm.find(Webhook);
    const deliveries = events.flatMap(({ projectId, ...event }) =>
      webhooks
        .filter((webhook) => projectId === null || webhook.projectId === projectId)
        .filter(({ eventTypes }) => eventTypes.some((type) => type === event.payload.type))
        .map(({ webhookId }) => ({ webhookId, ...event })),
    );
    if (deliveries.length > 0) await this.db.transaction((tx) => this.queue.add(tx, deliveries));
  }
}
