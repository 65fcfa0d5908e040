import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The public half of a key. The private half never reaches the database. */
@Entity('signing_keys')
export class SigningKeyRow {
  @PrimaryColumn('text')
  keyId!: string;

  /** The `x` of its JWK. */
  @Column('text')
  publicKey!: string;

  @Column('timestamptz')
  createdAt!: Date;

  /** Null for the one key that a process may start with. A retired key is still published. */
  @Column('timestamptz', { nullable: true })
  retiredAt!: Date | null;

  @Column('timestamptz', { nullable: true })
  revokedAt!: Date | null;
}
