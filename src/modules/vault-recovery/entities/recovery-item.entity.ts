import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Manifest } from '../../vault/index.js';
import type { Outcome } from '../import/outcomes.js';

/** One artifact that a recovery read. The row is kept after promotion, as an audit record. */
@Entity('recovery_items')
export class RecoveryItem {
  @PrimaryColumn('text')
  recoveryId!: string;

  @PrimaryColumn('text')
  artifactId!: string;

  @Column('text')
  projectId!: string;

  @Column('text')
  taskId!: string;

  @Column('text')
  sha256!: string;

  @Column('jsonb', { select: false })
  manifest!: Manifest;

  @Column('text')
  outcome!: Outcome;

  /** The report's bytes, kept only while it waits for promotion or belongs to a collection. */
  @Column('bytea', { nullable: true, select: false })
  report!: Buffer | null;

  /** Until this is set, the report is in quarantine, and nothing serves it. */
  @Column('boolean')
  collected!: boolean;
}
