import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { DocumentRef } from '../../corpus/index.js';
import type { JournalEntry } from '../journal/journal-entry.js';

@Entity('journals')
export class JournalRow {
  @PrimaryColumn('text')
  taskId!: string;

  @Column('text')
  projectId!: string;

  /** Not `jsonb`, which refuses a NUL that a tool may well send. */
  @Column('json')
  entry!: JournalEntry;

  @Column('jsonb')
  documents!: DocumentRef[];
}
