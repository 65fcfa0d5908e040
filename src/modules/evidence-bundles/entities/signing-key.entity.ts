import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The public half of a signing key. The private half never reaches the database. */
@Entity('signing_keys')
export class SigningKeyRow {
  @PrimaryColumn('text')
  keyId!: string;

  /** The `x` member of the key as a JWK. */
  @Column('text')
  publicKey!: string;

  @Column('timestamptz')
  createdAt!: Date;

  /**
   * Null for the current key, which a process needs in order to start. A retired key is still
   * published.
   */
  @Column('timestamptz', { nullable: true })
  retiredAt!: Date | null;

  @Column('timestamptz', { nullable: true })
  revokedAt!: Date | null;
}
