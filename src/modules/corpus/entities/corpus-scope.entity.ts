import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Whoever changes a scope locks this row first. */
@Entity('corpus_scopes')
export class CorpusScope {
  @PrimaryColumn('text')
  projectId!: string;

  @PrimaryColumn('text')
  scope!: string;

  @Column('text', { nullable: true })
  liveVersion!: string | null;

  /** Changes whenever an access list or a tombstone of the scope does. */
  @Column('uuid')
  restrictionsTag!: string;

  @Column('timestamptz')
  createdAt!: Date;

  /** The row stays, for the access lists that old reports are read under. */
  @Column('timestamptz', { nullable: true })
  deletedAt!: Date | null;
}
