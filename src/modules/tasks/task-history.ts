import { type Queryable, sql } from '../../common/database/index.js';
import type { Purpose } from './entities/task.entity.js';
import type { TaskStatus } from './task-state-machine.js';

export interface RawEvent {
  version: number;
  status: TaskStatus;
  code: string | null;
  /** Epoch milliseconds, by the database's clock. */
  at: number;
}

/** A task's state changes, times and cost, for measurement. It holds no text. */
export interface TaskHistory {
  taskId: string;
  projectId: string;
  releaseId: string;
  purpose: Purpose;
  events: [RawEvent, ...RawEvent[]];
  /** Milliseconds by the name of the step, over all runs. */
  stepMs: Partial<Record<string, number>>;
  cost: number;
}

export function readHistories(from: Queryable, taskIds: string[]): Promise<TaskHistory[]> {
  return from.rows(sql`
    SELECT t.id AS task_id, t.project_id, t.release_id, t.purpose, e.events,
           (SELECT coalesce(sum(cost), 0) FROM runs WHERE task_id = t.id) AS cost,
           (SELECT coalesce(json_object_agg(step, ms), '{}') FROM (
              SELECT step, sum(ms) AS ms FROM runs, jsonb_to_recordset(trace) AS entry (step text, ms float8)
              WHERE task_id = t.id AND ms IS NOT NULL GROUP BY step) AS steps) AS step_ms
    FROM tasks t, LATERAL (
      SELECT json_agg(json_build_object(
        'version', version, 'status', data->'status', 'code', data->'code',
        'at', date_part('epoch', recorded_at) * 1000) ORDER BY version) AS events
      FROM task_events WHERE task_id = t.id) AS e
    WHERE t.id = ANY(${taskIds}) AND e.events IS NOT NULL`);
}
