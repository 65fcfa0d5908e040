import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A report that was stale when it was last reviewed. */
@Entity('stale_reports')
export class StaleReport {
  @PrimaryColumn('text')
  taskId!: string;

  @Column('text')
  projectId!: string;

  @Column('timestamptz')
  staleSince!: Date;
}
