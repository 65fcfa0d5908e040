import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Preview, RecoveryMode } from '../import/outcomes.js';

export const RECOVERY_STATUSES = ['importing', 'quarantined', 'promoted', 'discarded'] as const;

/** The last batch that was imported. Projects go in order of id, and their batches newest first. */
export interface ImportPosition {
  projectId: string;
  batch: string;
}

/** One import from the vault. Once it is promoted, its id also names its collection. */
@Entity('recoveries')
export class Recovery {
  @PrimaryColumn('text', { name: 'id' })
  recoveryId!: string;

  @Column('text')
  mode!: RecoveryMode;

  @Column('text', { nullable: true })
  projectId!: string | null;

  @Column('text', { nullable: true })
  taskId!: string | null;

  @Column('text')
  status!: (typeof RECOVERY_STATUSES)[number];

  @Column('jsonb', { nullable: true, select: false })
  position!: ImportPosition | null;

  @Column('text', { array: true })
  damagedObjects!: string[];

  @Column('jsonb', { nullable: true })
  preview!: Preview | null;

  @Column('text')
  createdBy!: string;

  @Column('timestamptz')
  createdAt!: Date;

  @Column('text', { nullable: true })
  promotedBy!: string | null;

  @Column('timestamptz', { nullable: true })
  promotedAt!: Date | null;
}
