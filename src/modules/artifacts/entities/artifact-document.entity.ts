import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A document whose text an artifact holds. */
@Entity('artifact_documents')
export class ArtifactDocument {
  @PrimaryColumn('text')
  runId!: string;

  @PrimaryColumn('text')
  documentVersion!: string;

  @Column('text')
  taskId!: string;

  @Column('text')
  projectId!: string;

  @Column('text')
  scope!: string;

  @Column('text')
  documentId!: string;

  /** By a claim. Otherwise it is only a lead. */
  @Column('boolean')
  cited!: boolean;
}
