import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The text of a document version that a recovery's reports quote. It is part of no corpus. */
@Entity('recovery_sources')
export class RecoverySource {
  @PrimaryColumn('text')
  recoveryId!: string;

  @PrimaryColumn('text')
  projectId!: string;

  @PrimaryColumn('text')
  sha256!: string;

  @Column('bytea')
  text!: Buffer;
}
