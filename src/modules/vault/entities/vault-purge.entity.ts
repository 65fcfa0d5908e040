import { Column, Entity, PrimaryColumn } from 'typeorm';

/** When a project that has tombstones is next searched for content to delete. */
@Entity('vault_purges')
export class VaultPurge {
  @PrimaryColumn('text')
  projectId!: string;

  /** Changes with every request, so that a purge in progress cannot answer a later one. */
  @Column('uuid')
  request!: string;

  @Column('timestamptz')
  dueAt!: Date;
}
