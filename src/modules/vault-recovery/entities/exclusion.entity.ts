import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Leave, until it expires, for one task to be without a copy in the vault. */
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
