import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { WebhookPayload } from '../events/webhook-event.js';
import type { AttemptError, DeliveryStatus } from '../sending/delivery-rules.js';

/** The delivery of one event to one webhook, with the outcome of its last attempt. */
@Entity('webhook_deliveries')
export class Delivery {
  @PrimaryColumn('text', { name: 'id' })
  deliveryId!: string;

  @Column('text')
  webhookId!: string;

  @Column('text')
  eventId!: string;

  @Column('json')
  payload!: WebhookPayload;

  @Column('text', { nullable: true })
  redeliveryOf!: string | null;

  @Column('text')
  status!: DeliveryStatus;

  @Column('integer')
  attempts!: number;

  @Column('integer', { nullable: true })
  responseStatus!: number | null;

  @Column('text', { nullable: true })
  error!: AttemptError | null;

  @Column('timestamptz')
  createdAt!: Date;

  @Column('timestamptz', { nullable: true })
  lastAttemptAt!: Date | null;

  @Column('timestamptz', { nullable: true })
  nextAttemptAt!: Date | null;
}
