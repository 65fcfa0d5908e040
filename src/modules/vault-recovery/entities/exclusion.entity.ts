import { Column, Entity, PrimaryColumn } from 'typeorm';

/** An approval, valid until it expires, for one task's report to have no copy in the vault. */
@Entity('vault_exclusions')
export class Exclusion {
  @PrimaryColumn('text')
  taskId!: string;

  @Column('text')
  projectId!: string;

  @Column('text')
  reason!: string;

  @Column('text')
  approver!: string;

  @Column('timestamptz')
  expiresAt!: Date;

  @Column('text')
  createdBy!: string;

  @Column('timestamptz')
  createdAt!: Date;
}
