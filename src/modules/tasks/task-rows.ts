import { Injectable } from '@nestjs/common';
import {
  Database,
  type Queryable,
  raw,
  sql,
  type Sql,
  batched,
} from '../../common/database/index.js';
import { RunRow } from './entities/run.entity.js';
import type { TaskEvent } from './entities/task-event.entity.js';
import type { Task } from './entities/task.entity.js';

/** Spelled out, since a prepared `SELECT *` breaks when a newer version adds a column. */
export const TASK_COLUMNS = raw(`
  tasks.id, tasks.project_id, subject, caller, operation, idempotency_key, request_sha256, request,
  purpose, script, corpora, corpus_version, tasks.release_id, tasks.policy_bundle_id, traceparent,
  turn, status, stage, version, attempt, failed_attempts, lost_leases, completed_steps,
  cancel_requested, run_id, lease_expires_at, terminal_code, error_message, artifact_sha256,
  artifact_bytes, feedback, asked_again, tasks.created_at, updated_at`);

/** A subquery of one `Task`, or of none. Use it in a lateral join. */
export function taskWithId(taskId: Sql): Sql {
  return sql`(SELECT ${TASK_COLUMNS} FROM tasks WHERE tasks.id = ${taskId})`;
}

interface Cursor {
  taskId: string;
  afterVersion: number;
}

/** Reads for the service's own use. A caller's reads go through `TaskQueries`. */
@Injectable()
export class TaskRows {
  private readonly findOne = batched(async (taskIds: readonly string[]) => {
    const tasks = await this.findMany(taskIds);
    return taskIds.map((taskId) => tasks.find(({ id }) => id === taskId));
  });

  private readonly eventsAfter = batched(async (cursors: readonly Cursor[]) => {
    const rows = await this.db.rows<TaskEvent & { place: number }>(sql`
      SELECT place, task_id, version, type, data, payload_sha256, trace_id, recorded_at
      FROM unnest(
        ${cursors.map(({ taskId }) => taskId)}::text[],
        ${cursors.map(({ afterVersion }) => afterVersion)}::integer[]
      ) WITH ORDINALITY AS cursor (id, after_version, place)
      JOIN task_events ON task_id = id AND version > after_version
      ORDER BY version`);
    const events = cursors.map((): TaskEvent[] => []);
    for (const { place, ...event } of rows) events[place - 1]?.push(event);
    return events;
  });

  constructor(private readonly db: Database) {}

  /** Inside a transaction, pass it as `from`. */
  async find(taskId: string, from?: Queryable): Promise<Task | undefined> {
    return from ? (await this.findMany([taskId], from))[0] : this.findOne(taskId);
  }

  findMany(taskIds: readonly string[], db: Queryable = this.db): Promise<Task[]> {
    return db.rows<Task>(
      sql`SELECT ${TASK_COLUMNS} FROM tasks WHERE id = ANY(${taskIds}) ORDER BY id`,
    );
  }

  events(taskId: string, afterVersion = -1): Promise<TaskEvent[]> {
    return this.eventsAfter({ taskId, afterVersion });
  }

  runs(taskIds: readonly string[]): Promise<RunRow[]> {
    return this.db.orm
      .createQueryBuilder(RunRow, 'run')
      .where('run.taskId = ANY(:taskIds)', { taskIds })
      .orderBy('run.attempt')
      .getMany();
  }
}
