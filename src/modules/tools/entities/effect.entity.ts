import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { EffectStatus } from '../effects/effect.js';

/** The receipt of one effectful call. It holds no text. */
@Entity('effects')
export class Effect {
  @PrimaryColumn('text')
  token!: string;

  @Column('text')
  taskId!: string;

  @Column('integer')
  step!: number;

  /** The run that last made the call. */
  @Column('text')
  runId!: string;

  @Column('text')
  releaseId!: string;

  @Column('text')
  tool!: string;

  @Column('text')
  toolVersion!: string;

  @Column('text')
  requestSha256!: string;

  @Column('text')
  status!: EffectStatus;

  /** Why it failed, or why its outcome is not known. */
  @Column('text', { nullable: true })
  code!: string | null;

  @Column('text', { nullable: true })
  outputSha256!: string | null;

  @Column('timestamptz')
  startedAt!: Date;

  /** No worker sends the call after this. */
  @Column('timestamptz')
  deadlineAt!: Date;

  /** When to ask the tool's status endpoint. Null if there is nothing to ask. */
  @Column('timestamptz', { nullable: true })
  checkAt!: Date | null;

  @Column('timestamptz', { nullable: true })
  settledAt!: Date | null;

  @Column('text', { nullable: true })
  settledBy!: 'run' | 'status-endpoint' | 'reviewer' | null;
}
