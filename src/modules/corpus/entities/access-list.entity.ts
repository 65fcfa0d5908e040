import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Covers every version of a document, and outlives them, since reports still quote them. */
@Entity('access_lists')
export class AccessList {
  @PrimaryColumn('text')
  projectId!: string;

  @PrimaryColumn('text')
  scope!: string;

  @PrimaryColumn('text')
  documentId!: string;

  @Column('text', { array: true })
  groups!: string[];

  /** A wider list, empty for "open". Until it replaces `groups`, a reader must pass both. */
  @Column('text', { array: true, nullable: true })
  pendingGroups!: string[] | null;

  /** The document version that has to be live for that. */
  @Column('text', { nullable: true })
  pendingVersion!: string | null;
}
