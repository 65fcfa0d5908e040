import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Comparison } from '../gate/comparison.js';
import type { JudgedVersions } from '../gate/judged-versions.js';
import type { Stage } from '../gate/stages.js';
import type { PromotionTerms } from '../gate/promotion-terms.js';

export const DECISION_STATUSES = [
  'evaluating',
  'canary',
  'promoted',
  'refused',
  'rolled_back',
] as const;
export type DecisionStatus = (typeof DECISION_STATUSES)[number];

/** The record of one release's way through the gate. It never changes once it is decided. */
@Entity('release_decisions')
export class Decision {
  @PrimaryColumn('text')
  id!: string;

  @Column('text')
  releaseId!: string;

  /** Null, like `terms`, if nothing was evaluated, as for the first release or a plain rollback. */
  @Column('text', { nullable: true })
  baselineReleaseId!: string | null;

  @Column('text')
  status!: DecisionStatus;

  @Column('jsonb', { nullable: true })
  terms!: PromotionTerms | null;

  @Column('jsonb')
  versions!: JudgedVersions;

  @Column('jsonb')
  stages!: Stage[];

  @Column('jsonb')
  comparisons!: Comparison[];

  /** The error budget, if it had frozen releases. */
  @Column('jsonb', { nullable: true })
  errorBudget!: object | null;

  @Column('text')
  requestedBy!: string;

  @Column('timestamptz')
  createdAt!: Date;

  /** When the release first got live tasks under this decision. */
  @Column('timestamptz', { nullable: true })
  servingSince!: Date | null;

  @Column('timestamptz', { nullable: true })
  decidedAt!: Date | null;
}

/** A decision that compares a candidate with a baseline. Every open decision is one. */
export type CandidateDecision = Decision & { baselineReleaseId: string; terms: PromotionTerms };
