import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Principal } from '../../auth/index.js';
import type { PinnedCorpus } from '../../corpus/index.js';
import type { Verdict } from '../grading/verdict.js';

/** One release tried on the cases of a suite or, with no suite, on past tasks. */
@Entity('evaluations')
export class Evaluation {
  @PrimaryColumn('text')
  id!: string;

  /**
   * The project that owns the evaluation. Its tasks run in the project of their suite, or of the
   * task that they replay.
   */
  @Column('text')
  projectId!: string;

  @Column('text', { nullable: true })
  suiteId!: string | null;

  @Column('text')
  releaseId!: string;

  @Column('jsonb', { nullable: true })
  corpus!: PinnedCorpus | null;

  /** Who began the evaluation. Its cases have this principal's access. */
  @Column('jsonb')
  asker!: Principal;

  /**
   * The evaluation of the same cases on the active release or live corpus. The verdict waits for
   * it.
   */
  @Column('text', { nullable: true })
  baselineId!: string | null;

  @Column('text', { nullable: true })
  decisionId!: string | null;

  /** Whether `corpus` is held back, and goes live only if the evaluation passes. */
  @Column('boolean')
  holdsCorpus!: boolean;

  @Column('double precision', { nullable: true })
  minRight!: number | null;

  /**
   * Whether this evaluation and its baseline search by words alone, without built-in models. Null
   * until it starts.
   */
  @Column('boolean', { nullable: true })
  byWords!: boolean | null;

  @Column('jsonb', { nullable: true })
  verdict!: Verdict | null;

  @Column('timestamptz', { default: () => 'now()' })
  createdAt!: Date;

  @Column('timestamptz', { default: () => 'now()' })
  progressedAt!: Date;

  @Column('timestamptz', { nullable: true })
  finishedAt!: Date | null;
}
