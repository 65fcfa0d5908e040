import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Principal } from '../../auth/index.js';
import type { PinnedCorpus } from '../../corpus/index.js';
import type { Feedback } from '../task-feedback.js';
import type { TaskRequest } from '../task-request.js';
import type { TaskScript } from '../task-script.js';
import type { Stage, TaskState, TaskStatus } from '../task-state-machine.js';

/** Only live tasks act on the world, are archived and listed, and count toward SLIs. */
export type Purpose = 'live' | 'evaluation' | 'replay';

@Entity('tasks')
export class Task implements TaskState {
  @PrimaryColumn('text')
  id!: string;

  @Column('text')
  projectId!: string;

  @Column('text')
  subject!: string;

  /** The asker's roles and groups when it asked. */
  @Column('jsonb')
  caller!: Principal;

  @Column('text')
  operation!: string;

  @Column('text')
  idempotencyKey!: string;

  @Column('text')
  requestSha256!: string;

  @Column('jsonb')
  request!: TaskRequest;

  @Column('text')
  purpose!: Purpose;

  @Column('jsonb', { nullable: true })
  script!: TaskScript | null;

  @Column('jsonb')
  corpora!: PinnedCorpus[];

  @Column('text')
  corpusVersion!: string;

  @Column('text')
  releaseId!: string;

  @Column('text')
  policyBundleId!: string;

  @Column('text')
  traceparent!: string;

  /** The queue priority of its first run. Lower goes first. */
  @Column('integer')
  turn!: number;

  @Column('text')
  status!: TaskStatus;

  @Column('text')
  stage!: Stage;

  @Column('integer')
  version!: number;

  @Column('integer')
  attempt!: number;

  @Column('integer')
  failedAttempts!: number;

  @Column('integer')
  lostLeases!: number;

  @Column('integer')
  completedSteps!: number;

  @Column('boolean')
  cancelRequested!: boolean;

  @Column('text', { nullable: true })
  runId!: string | null;

  @Column('timestamptz', { nullable: true })
  leaseExpiresAt!: Date | null;

  @Column('text', { nullable: true })
  terminalCode!: string | null;

  @Column('text', { nullable: true })
  errorMessage!: string | null;

  @Column('text', { nullable: true })
  artifactSha256!: string | null;

  @Column('integer', { nullable: true })
  artifactBytes!: number | null;

  @Column('jsonb', { nullable: true })
  feedback!: Feedback | null;

  /** Set once another task may have named this one in `supersedes`. */
  @Column('boolean')
  askedAgain!: boolean;

  @Column('timestamptz')
  createdAt!: Date;

  /** The time of the last event. */
  @Column('timestamptz')
  updatedAt!: Date;
}
