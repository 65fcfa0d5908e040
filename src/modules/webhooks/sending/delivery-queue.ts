import { Injectable } from '@nestjs/common';
import { sql, type Transaction } from '../../../common/database/index.js';
import { newId } from '../../../common/ids.js';
import { defineTopic, envelope, Outbox } from '../../outbox/index.js';
import type { Delivery } from '../entities/delivery.entity.js';

export interface DeliveryOrder {
  deliveryId: string;
  /** Those made so far. The order is void once the delivery has had more. */
  attempts: number;
}

export const DELIVER = defineTopic<DeliveryOrder>('webhook.deliver', 'webhooks');

export type NewDelivery = Pick<Delivery, 'webhookId' | 'eventId' | 'payload'> &
  Partial<Pick<Delivery, 'redeliveryOf'>>;

@Injectable()
export class DeliveryQueue {
  constructor(private readonly outbox: Outbox) {}

  /** Resolves to the new ids. An event that a webhook has had, or one that has gone, gives none. */
  async add(tx: Transaction, deliveries: NewDelivery[]): Promise<string[]> {
    const rows = deliveries.map((delivery) => ({ id: newId('delivery'), ...delivery }));
    const orders = await tx.rows<DeliveryOrder>(sql`
      INSERT INTO webhook_deliveries (id, webhook_id, event_id, payload, redelivery_of)
      SELECT new.id, "webhookId", "eventId", payload, "redeliveryOf"
      FROM json_to_recordset(${JSON.stringify(rows)})
        AS new (id text, "webhookId" text, "eventId" text, payload json, "redeliveryOf" text)
      WHERE EXISTS (SELECT FROM webhooks WHERE id = "webhookId" FOR KEY SHARE)
      ON CONFLICT DO NOTHING RETURNING id AS delivery_id, attempts`);
    await this.outbox.sendAll(
      tx,
      orders.map((order) => envelope(DELIVER, order)),
    );
    return orders.map(({ deliveryId }) => deliveryId);
  }
}
