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
}
