import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The one vault that this database archives to. */
@Entity('vault_binding')
export class VaultBinding {
  @PrimaryColumn('boolean')
  onlyRow!: true;

  @Column('uuid')
  databaseId!: string;

  @Column('text')
  vaultId!: string;

  @Column('text')
  keyId!: string;

  /** The copy of this database that last took in the vault's tombstones. A restore is another. */
  @Column('text', { nullable: true })
  reconciledCopy!: string | null;

  /** The process whose turn it is to publish, so that workers do not all archive the same reports. */
  @Column('text', { nullable: true })
  publisher!: string | null;

  @Column('timestamptz')
  publishingUntil!: Date;
}
