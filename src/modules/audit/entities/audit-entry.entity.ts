import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('audit_log')
export class AuditEntry {
  @PrimaryColumn('text')
  id!: string;

  /** Null for what concerns the whole instance. */
  @Column('text', { nullable: true })
  projectId!: string | null;

  /** A principal's subject, or `system`. */
  @Column('text')
  actor!: string;

  /** Such as `document.erased`. */
  @Column('text')
  action!: string;

  @Column('text')
  resource!: string;

  /** Ids and codes. The log is never purged, so it must hold no document text. */
  @Column('jsonb')
  details!: object;

  @Column('timestamptz')
  recordedAt!: Date;
}
