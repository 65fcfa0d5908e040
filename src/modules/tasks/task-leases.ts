import { Injectable } from '@nestjs/common';
import { Database, type Sql, sql, type Transaction } from '../../common/database/index.js';
import { WorkSettings } from '../../common/work.settings.js';
import type { Task } from './entities/task.entity.js';
import { TASK_COLUMNS } from './task-rows.js';
import type { TaskStatus } from './task-state-machine.js';

/**
 * The fence for a run's writes to other tables: true while the run holds a live lease. It locks
 * the task's row, so the task cannot move between the check and the write.
 */
export function runHolds(
  { id, runId }: Pick<Task, 'id' | 'runId'> | { id: Sql; runId: Sql },
  statuses: TaskStatus[] = ['running'],
): Sql {
  return sql`EXISTS (
    SELECT FROM tasks
    WHERE id = ${id} AND run_id = ${runId} AND status = ANY(${statuses}) AND lease_expires_at > clock_timestamp()
    FOR SHARE)`;
}

@Injectable()
export class TaskLeases {
  constructor(
    private readonly db: Database,
    private readonly settings: WorkSettings,
  ) {}

  /**
   * Extends live leases without a new version, and gives the runs that still hold one. An expired
   * lease stays expired. A locked row is passed over, so that it cannot cost the others theirs.
   */
  renew(
    tx: Transaction,
    runs: Pick<Task, 'id' | 'runId'>[],
  ): Promise<{ runId: string; status: TaskStatus }[]> {
    const held = sql`
      id = ANY(${runs.map(({ id }) => id)}) AND run_id = ANY(${runs.map(({ runId }) => runId)})
      AND lease_expires_at > clock_timestamp()`;
    return tx.rows(sql`
      WITH renewed AS (
        UPDATE tasks SET lease_expires_at = clock_timestamp() + ${this.settings.leaseMs} * interval '1 ms'
        WHERE id IN (SELECT id FROM tasks WHERE ${held} FOR UPDATE SKIP LOCKED))
      SELECT run_id, status FROM tasks WHERE ${held}`);
  }

  expired(status: 'running' | 'cancelling', limit: number): Promise<Task[]> {
    return this.db.rows<Task>(sql`
      SELECT ${TASK_COLUMNS} FROM tasks
      WHERE status IN ('running', 'cancelling') AND status = ${status} AND lease_expires_at <= clock_timestamp()
      ORDER BY id LIMIT ${limit} FOR UPDATE SKIP LOCKED`);
  }
}
