import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { EventType, Stage, TaskStatus } from '../task-state-machine.js';

/** The `data` of a server-sent event. It holds no question and no document text. */
export interface EventData {
  taskId: string;
  version: number;
  status: TaskStatus;
  stage: Stage;
  runId?: string;
  code?: string;
  resultUrl?: string;
  artifactSha256?: string;
}

@Entity('task_events')
export class TaskEvent {
  @PrimaryColumn('text')
  taskId!: string;

  @PrimaryColumn('integer')
  version!: number;

  @Column('text')
  type!: EventType;

  @Column('jsonb')
  data!: EventData;

  /** Of `data` as canonical JSON. */
  @Column('text')
  payloadSha256!: string;

  @Column('text')
  traceId!: string;

  @Column('timestamptz')
  recordedAt!: Date;
}
