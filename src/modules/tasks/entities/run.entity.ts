import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { DocumentRef } from '../../corpus/index.js';

/** One step or decision of a run. It holds ids, codes and numbers, and never text. */
export interface TraceEntry {
  step: string;
  /** How long the step took. */
  ms?: number;
  [detail: string]: unknown;
}

/** What a run knows about itself when it ends. One whose worker died leaves none. */
export interface RunRecord {
  trace: TraceEntry[];
  /** Every document that the run was shown. */
  shownDocuments: DocumentRef[];
  degradations: string[];
  inputTokens: number;
  outputTokens: number;
  /** In the currency of the policy bundle's prices. */
  cost: number;
}

@Entity('runs')
export class RunRow implements RunRecord {
  @PrimaryColumn('text')
  taskId!: string;

  @PrimaryColumn('integer')
  attempt!: number;

  @Column('text')
  runId!: string;

  @Column('text')
  runnerVersion!: string;

  @Column('text')
  releaseId!: string;

  @Column('text')
  policyBundleId!: string;

  @Column('text')
  corpusVersion!: string;

  @Column('timestamptz')
  startedAt!: Date;

  @Column('timestamptz', { nullable: true })
  endedAt!: Date | null;

  /** The code of the event that ended it. */
  @Column('text', { nullable: true })
  outcome!: string | null;

  @Column('jsonb')
  trace!: TraceEntry[];

  @Column('jsonb')
  shownDocuments!: DocumentRef[];

  @Column('text', { array: true })
  degradations!: string[];

  @Column('integer')
  inputTokens!: number;

  @Column('integer')
  outputTokens!: number;

  @Column('double precision')
  cost!: number;
}
