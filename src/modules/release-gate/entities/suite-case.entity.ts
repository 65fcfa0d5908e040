import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { CaseSource, EvaluationCase } from '../cases/evaluation-case.js';

@Entity('suite_cases')
export class SuiteCaseRow {
  @PrimaryColumn('text')
  suiteId!: string;

  @PrimaryColumn('integer')
  position!: number;

  @Column('text')
  caseId!: string;

  /** Null once a document that the case may quote has been erased. */
  @Column('jsonb', { nullable: true })
  content!: Partial<EvaluationCase> | null;

  /**
   * The documents that the case may quote, each with its erasure count when the case was stored.
   */
  @Column('jsonb')
  documents!: (CaseSource & { erasures: number })[];
}
