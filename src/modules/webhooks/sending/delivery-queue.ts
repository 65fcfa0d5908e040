import { Injectable } from '@nestjs/common';
import { sql, type Transaction } from '../../../common/database/index.js';
import { newId } from '../../../common/ids.js';
import { defineTopic, envelope, Outbox } from '../../outbox/index.js';
import type { Delivery } from '../entities/delivery.entity.js';

export interface DeliveryJob {
  deliveryId: string;
  /** The number of attempts so far. The job is ignored once the delivery has had more. */
  attempts: number;
}

export const DELIVER = defineTopic<DeliveryJob>('webhook.deliver', 'webhooks');

export type NewDelivery = Pick<Delivery, 'webhookId' | 'eventId' | 'payload'> &
  Partial<Pick<Delivery, 'redeliveryOf'>>;

/** Stores new deliveries, and sends the outbox message for the first attempt of each. */
@Injectable()
export class DeliveryQueue {
  constructor(private readonly outbox: Outbox) {}

  /**
   * Resolves to the ids of the new deliveries. It skips an event that the webhook already has, and
   * a webhook that has been deleted.
   */
  async add(tx: Transaction, deliveries: NewDelivery[]): Promise<string[]> {
    const rows = deliveries.map((delivery) => ({ id: newId('delivery'), ...delivery }));
    const jobs = await tx.rows<DeliveryJob>(sql`
      INSERT INTO webhook_deliveries (id, webhook_id, event_id, payload, redelivery_of)
      SELECT new.id, "webhookId", "eventId", payload, "redeliveryOf"
      FROM json_to_recordset(${JSON.stringify(rows)})
        AS new (id text, "webhookId" text, "eventId" text, payload json, "redeliveryOf" text)
      WHERE EXISTS (SELECT FROM webhooks WHERE id = "webhookId" FOR KEY SHARE)
      ON CONFLICT DO NOTHING RETURNING id AS delivery_id, attempts`);
    await this.outbox.sendAll(
      tx,
      jobs.map((job) => envelope(DELIVER, job)),
    );
    return jobs.map(({ deliveryId }) => deliveryId);
  }
}
