import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Structure } from '../documents/stored-documents.js';

/** The only place where this module keeps text, titles or headings. */
@Entity('document_versions')
export class DocumentVersion {
  @PrimaryColumn('text')
  projectId!: string;

  @PrimaryColumn('text')
  scope!: string;

  @PrimaryColumn('text')
  documentId!: string;

  @PrimaryColumn('text')
  documentVersion!: string;

  @Column('integer')
  generation!: number;

  /** With the next three, describes the latest upload that gave this content. */
  @Column('text')
  sourceSha256!: string;

  @Column('text', { nullable: true })
  encoding!: string | null;

  @Column('text')
  parserVersion!: string;

  @Column('text')
  chunkerVersion!: string;

  @Column('text')
  title!: string;

  @Column('text', { nullable: true })
  url!: string | null;

  @Column('integer')
  chunks!: number;

  @Column('json')
  warnings!: string[];

  @Column('text')
  text!: string;

  @Column('json')
  structure!: Structure;

  @Column('timestamptz')
  storedAt!: Date;
}
