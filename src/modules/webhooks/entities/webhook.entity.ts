import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { EventType } from '../events/webhook-event.js';

@Entity('webhooks')
export class Webhook {
  @PrimaryColumn('text', { name: 'id' })
  webhookId!: string;

  @Column('text')
  projectId!: string;

  @Column('text')
  url!: string;

  @Column('text', { array: true })
  eventTypes!: EventType[];

  /** Signing needs the secret itself, so unlike a key it cannot be kept as a hash. */
  @Column('text', { select: false })
  secret!: string;

  @Column('timestamptz')
  createdAt!: Date;
}
