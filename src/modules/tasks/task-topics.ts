import { defineTopic } from '../outbox/index.js';
import type { Purpose } from './entities/task.entity.js';
import type { TaskStatus } from './task-state-machine.js';

export interface RunOrder {
  taskId: string;
  /** The order is void once the task has moved past this version. */
  version: number;
  /** Workers have died under this task, so it must not run beside others. */
  alone: boolean;
}

export const RUN_TASK = defineTopic<RunOrder>('task.run', 'runs');
export const REHEARSE_TASK = defineTopic<RunOrder>('task.rehearse', 'evaluations');

/** A task has ended, or needs a person. */
export const TASK_SETTLED = defineTopic<{
  projectId: string;
  taskId: string;
  version: number;
  status: TaskStatus;
  purpose: Purpose;
}>('task.settled');
