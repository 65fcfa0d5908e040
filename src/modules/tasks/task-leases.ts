import { Injectable } from '@nestjs/common';
import { Database, type Sql, sql, type Transaction } from '../../common/database/index.js';
import { WorkSettings } from '../../common/work.settings.js';
import type { Task } from './entities/task.entity.js';
import { TASK_COLUMNS } from './task-rows.js';
import type { TaskStatus } from './task-state-machine.js';

/**
 * A condition that fences a run's writes to other tables: it is true while the run holds an
 * unexpired lease. It locks the task's row, so the task cannot change between the check and the
 * write.
 */
export function runHoldsLease(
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
   * Extends unexpired leases without a new task version, and returns the runs that still hold one.
   * A locked row is skipped, so that it cannot delay the other renewals.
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
