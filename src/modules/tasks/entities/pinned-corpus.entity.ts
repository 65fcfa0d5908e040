import { Column, Entity, PrimaryColumn } from 'typeorm';

/** One row for each corpus version ever asked about, which spares the tasks table an index. */
@Entity('pinned_corpora')
export class PinnedCorpusRow {
  @PrimaryColumn('text')
  projectId!: string;

  @PrimaryColumn('text')
  scope!: string;

  @PrimaryColumn('text')
  version!: string;

  @Column('text')
  firstTaskId!: string;
}
