import { Injectable } from '@nestjs/common';
import { Database } from '../../common/database/index.js';
import { Problem } from '../../common/problem.js';
import type { Principal } from '../auth/index.js';
import type { Task } from './entities/task.entity.js';
import { visibleTo } from './task-queries.service.js';
import { isTerminal } from './task-state-machine.js';
import { TaskTransitions } from './task-transitions.js';

@Injectable()
export class TaskCancellation {
  constructor(
    private readonly db: Database,
    private readonly transitions: TaskTransitions,
  ) {}

  /** Cancelling again, or too late, changes nothing. With `expectedVersions`, the task must be at one. */
  cancel(caller: Principal, taskId: string, expectedVersions?: number[]): Promise<Task> {
    return this.db.transaction(async (tx) => {
      const task = visibleTo(caller, await this.transitions.lock(tx, taskId));
      if (expectedVersions && !expectedVersions.includes(task.version)) {
        throw new Problem(
          412,
          'TASK_VERSION_CONFLICT',
          `The task is now at version ${task.version}. Read it again, and decide afresh.`,
        );
      }
      if (isTerminal(task.status) || task.status === 'cancelling') return task;
      const kind = task.status === 'running' ? 'requestCancel' : 'cancel';
      return (await this.transitions.apply(tx, task, { kind })) ?? task;
    });
  }
}
