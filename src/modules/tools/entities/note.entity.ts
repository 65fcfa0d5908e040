import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { DocumentRef } from '../../corpus/index.js';

@Entity('notes')
export class Note {
  @PrimaryColumn('text')
  id!: string;

  @Column('text')
  projectId!: string;

  @Column('text')
  taskId!: string;

  @Column('text', { array: true })
  scopes!: string[];

  @Column('text')
  text!: string;

  /** What its run had been shown. Only someone who may read them all may read the note. */
  @Column('jsonb')
  documents!: DocumentRef[];

  @Column('timestamptz', { default: () => 'now()' })
  createdAt!: Date;
}
