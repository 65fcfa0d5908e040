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

  @Column('bytea', { select: false })
  sealedSecret!: Buffer;

  @Column('timestamptz')
  createdAt!: Date;

  @Column('timestamptz', { nullable: true })
  disabledAt!: Date | null;
}
