import { Entity, PrimaryColumn } from 'typeorm';

/** A task that had no report yet when one of its scopes got a newer version. */
@Entity('overtaken_tasks')
export class OvertakenTask {
  @PrimaryColumn('text')
  taskId!: string;
}
