import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { NoticeKind } from '../format/notices.js';

/** The database's copy of one of the vault's notices. */
@Entity('vault_notices')
export class NoticeRow {
  @PrimaryColumn('text')
  id!: string;

  @PrimaryColumn('text')
  kind!: NoticeKind;

  @Column('text')
  projectId!: string;

  @Column('text', { nullable: true })
  taskId!: string | null;

  @Column('text', { nullable: true })
  scope!: string | null;

  @Column('text', { nullable: true })
  documentId!: string | null;

  @Column('integer', { nullable: true })
  erasures!: number | null;

  @Column('text', { nullable: true })
  reason!: string | null;

  @Column('text')
  actor!: string;

  @Column('timestamptz')
  at!: Date;

  /** Null until the notice has been written to the vault. */
  @Column('timestamptz', { nullable: true })
  writtenAt!: Date | null;
}
