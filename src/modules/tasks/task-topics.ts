import { defineTopic } from '../outbox/index.js';
import type { Purpose } from './entities/task.entity.js';
import type { TaskStatus } from './task-state-machine.js';

export interface RunRequest {
  taskId: string;
  /** The message is ignored once the task is past this version. */
  version: number;
  /** Workers have died while running this task, so it must not run beside others. */
  alone: boolean;
}

export const RUN_TASK = defineTopic<RunRequest>('task.run', 'runs');
export const RUN_EVALUATION_TASK = defineTopic<RunRequest>('task.rehearse', 'evaluations');

/** A task has ended, or needs a person. */
export const TASK_SETTLED = defineTopic<{
  projectId: string;
  taskId: string;
  version: number;
  status: TaskStatus;
  purpose: Purpose;
}>('task.settled');
