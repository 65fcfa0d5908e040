import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('chunk_vectors')
export class ChunkVector {
  @PrimaryColumn('text')
  documentVersion!: string;

  @PrimaryColumn('text')
  space!: string;

  @PrimaryColumn('integer')
  position!: number;

  @Column('text')
  projectId!: string;

  @Column({ type: 'text', collation: 'C' })
  scope!: string;

  @Column({ type: 'text', collation: 'C' })
  documentId!: string;

  /** Of the text that the model was sent. */
  @Column('text')
  contentSha256!: string;

  /** One signed byte for each dimension. */
  @Column('bytea')
  vector!: Buffer;
}
