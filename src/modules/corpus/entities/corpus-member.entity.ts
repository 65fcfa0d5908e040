import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A document version and the half-open range of corpus versions that hold it. */
@Entity('corpus_members')
export class CorpusMember {
  @PrimaryColumn('text')
  projectId!: string;

  @PrimaryColumn('text')
  scope!: string;

  @PrimaryColumn('text')
  documentId!: string;

  @PrimaryColumn('integer')
  fromNumber!: number;

  @Column('integer', { nullable: true })
  untilNumber!: number | null;

  @Column('text')
  documentVersion!: string;

  @Column('integer')
  generation!: number;

  @Column('integer')
  chunks!: number;
}
