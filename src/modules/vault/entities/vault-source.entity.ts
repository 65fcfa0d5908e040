import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A document's text, staged once for all the reports that quote it. */
@Entity('vault_sources')
export class VaultSource {
  @PrimaryColumn('text')
  projectId!: string;

  @PrimaryColumn('text')
  sha256!: string;

  /** Null once the text is in the vault. */
  @Column('bytea', { nullable: true })
  stagedText!: Buffer | null;
}
