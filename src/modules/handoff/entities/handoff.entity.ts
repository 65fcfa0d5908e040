import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Citation, DocumentRef } from '../../corpus/index.js';
import type { Decision, EffectOutcome, HandoffStatus, ReasonCode } from '../handoff-rules.js';

export type EvidenceRef = DocumentRef & Pick<Citation, 'chunkId' | 'startOffset' | 'endOffset'>;

/** One wait for a person. The only text in it is the reviewer's comment. */
@Entity('handoffs')
export class Handoff {
  @PrimaryColumn('text')
  id!: string;

  @Column('text')
  projectId!: string;

  @Column('text')
  taskId!: string;

  @Column('text')
  runId!: string;

  /** False for an evaluation or a replay, which reviewers never see. */
  @Column('boolean')
  live!: boolean;

  /** The version of the task that began the wait. */
  @Column('integer')
  stateVersion!: number;

  @Column('text')
  reasonCode!: ReasonCode;

  @Column('jsonb')
  evidence!: EvidenceRef[];

  /** Every document that the task had been shown. */
  @Column('jsonb')
  documents!: DocumentRef[];

  /** The step of the journal whose call is in question. */
  @Column('integer', { nullable: true })
  step!: number | null;

  @Column('text')
  owner!: string;

  @Column('text')
  status!: HandoffStatus;

  @Column('timestamptz', { default: () => 'now()' })
  createdAt!: Date;

  @Column('timestamptz')
  expiresAt!: Date;

  @Column('timestamptz', { nullable: true })
  escalatedAt!: Date | null;

  @Column('timestamptz', { nullable: true })
  closedAt!: Date | null;

  @Column('text', { nullable: true })
  decision!: Decision | null;

  @Column('text', { nullable: true })
  effectOutcome!: EffectOutcome | null;

  @Column('text', { nullable: true })
  decidedBy!: string | null;

  @Column('text', { nullable: true })
  comment!: string | null;

  @Column('boolean')
  commentShared!: boolean;
}
