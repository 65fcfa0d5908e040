import { Entity, PrimaryColumn } from 'typeorm';

/** A document that a report does not cite, but to which text that it quotes has moved. */
@Entity('moved_quotes')
export class MovedQuote {
  @PrimaryColumn('text')
  projectId!: string;

  @PrimaryColumn('text')
  scope!: string;

  @PrimaryColumn('text')
  documentId!: string;

  @PrimaryColumn('text')
  taskId!: string;
}
