import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('artifacts')
export class Artifact {
  @PrimaryColumn('text')
  sha256!: string;

  /** Unique, so a run has one artifact however often it retries the write. */
  @Column('text')
  runId!: string;

  @Column('text')
  taskId!: string;

  @Column('text')
  projectId!: string;

  /** Null once purged. The hash stays, so that a purge is never taken for corruption. */
  @Column('bytea', { nullable: true })
  bytes!: Buffer | null;

  @Column('timestamptz')
  createdAt!: Date;

  @Column('timestamptz', { nullable: true })
  purgedAt!: Date | null;
}
