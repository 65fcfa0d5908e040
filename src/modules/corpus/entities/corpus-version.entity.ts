import { Column, Entity, PrimaryColumn } from 'typeorm';

/** One scope's published documents. The versions of a scope are numbered in one line. */
@Entity('corpus_versions')
export class CorpusVersion {
  @PrimaryColumn('text')
  version!: string;

  @Column('text')
  projectId!: string;

  @Column('text')
  scope!: string;

  @Column('integer')
  number!: number;

  @Column('text')
  manifestSha256!: string;

  @Column('text')
  parserVersion!: string;

  @Column('text')
  chunkerVersion!: string;

  @Column('text', { nullable: true })
  gitCommit!: string | null;

  @Column('text', { nullable: true })
  restoredFrom!: string | null;

  @Column('text')
  publishedBy!: string;

  @Column('timestamptz')
  publishedAt!: Date;

  /** Null while a gate holds it back. */
  @Column('timestamptz', { nullable: true })
  liveAt!: Date | null;

  @Column('timestamptz', { nullable: true })
  replacedAt!: Date | null;

  /** Why a gate turned it down. */
  @Column('text', { nullable: true })
  blockedReason!: string | null;
}
