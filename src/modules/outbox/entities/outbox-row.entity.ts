import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { QueueName } from '../topic.js';

@Entity('outbox')
export class OutboxRow {
  @PrimaryColumn('text')
  id!: string;

  @Column('text')
  topic!: string;

  @Column('text')
  queue!: QueueName;

  @Column('jsonb')
  payload!: object;

  @Column('text')
  payloadSha256!: string;

  @Column('text')
  traceparent!: string;

  /** Lower goes first. */
  @Column('integer')
  priority!: number;

  @Column('timestamptz')
  availableAt!: Date;

  @Column('timestamptz', { nullable: true })
  publishedAt!: Date | null;

  /** Until it is set, the message is delivered again whenever the broker does not have it. */
  @Column('timestamptz', { nullable: true })
  handledAt!: Date | null;

  /** When it was last sent again after BullMQ had given up on it. */
  @Column('timestamptz', { nullable: true })
  revivedAt!: Date | null;
}
