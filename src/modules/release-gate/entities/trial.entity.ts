import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { CaseResult } from '../grading/case-result.js';

/** One case in one evaluation. For a replay, the case's id is that of the past task. */
@Entity('evaluation_trials')
export class Trial {
  @PrimaryColumn('text')
  evaluationId!: string;

  /** The case's position in its suite. */
  @PrimaryColumn('integer')
  position!: number;

  /** Null until the trial has started. */
  @Column('text', { nullable: true })
  taskId!: string | null;

  @Column('boolean', { default: false })
  graded!: boolean;

  /** Its outcome is `missing` until the trial is graded. */
  @Column('jsonb')
  result!: CaseResult;
}
