import { Injectable } from '@nestjs/common';
import type { Page } from '../../common/api/index.js';
import { Database } from '../../common/database/index.js';
import { newestFirst } from '../../common/database/newest-first.js';
import { newId } from '../../common/ids.js';
import { Problem } from '../../common/problem.js';
import type { Principal } from '../auth/index.js';
import type { DeliveryQuery } from './api/webhook.inputs.js';
import { Delivery } from './entities/delivery.entity.js';
import { payloadOf } from './events/event-data.js';
import { DeliveryQueue, type NewDelivery } from './sending/delivery-queue.js';
import { WebhooksService } from './webhooks.service.js';

const notFound = () =>
  Problem.notFound('DELIVERY_NOT_FOUND', 'This webhook has no such delivery. List its deliveries.');

/** Lists a webhook's deliveries, and queues pings and redeliveries. */
@Injectable()
export class DeliveriesService {
  constructor(
    private readonly db: Database,
    private readonly webhooks: WebhooksService,
    private readonly queue: DeliveryQueue,
  ) {}

  async list(caller: Principal, webhookId: string, query: DeliveryQuery): Promise<Page<Delivery>> {
    await this.webhooks.get(caller, webhookId);
    return newestFirst(this.db, Delivery, 'deliveryId', query, { webhookId, status: query.status });
  }

  async ping(caller: Principal, webhookId: string): Promise<Delivery> {
    const { projectId } = await this.webhooks.get(caller, webhookId);
    const payload = payloadOf('webhook.ping', new Date(), { projectId, webhookId });
    return this.send(caller, { webhookId, eventId: newId('msg'), payload });
  }

  /** Queues a new delivery of the same event, so that the first delivery keeps its history. */
  async redeliver(caller: Principal, webhookId: string, deliveryId: string): Promise<Delivery> {
    await this.webhooks.get(caller, webhookId);
    const earlier = await this.db.orm.findOneBy(Delivery, { webhookId, deliveryId });
    if (!earlier) throw notFound();
    const { eventId, payload } = earlier;
    return this.send(caller, { webhookId, eventId, payload, redeliveryOf: deliveryId });
  }

  /** Queues a manual delivery. This also enables a webhook that a 410 reply has disabled. */
  private send(caller: Principal, delivery: NewDelivery): Promise<Delivery> {
    return this.db.transaction(async (tx) => {
      await this.webhooks.enable(tx, caller, delivery.webhookId);
      const [deliveryId] = await this.queue.add(tx, [delivery]);
      if (!deliveryId) throw notFound();
      return tx.orm.findOneByOrFail(Delivery, { deliveryId });
    });
  }
}
