import { fingerprint } from '../../common/hashing.js';
import { traceIdOf } from '../../common/tracing.js';
import { type Envelope, envelope, type SendOptions } from '../outbox/index.js';
import type { EventData, TaskEvent } from './entities/task-event.entity.js';
import type { Task } from './entities/task.entity.js';
import { type EventType, isSettled } from './task-state-machine.js';
import { RUN_EVALUATION_TASK, RUN_TASK, TASK_SETTLED } from './task-topics.js';

/** After this many lost leases, a task is suspected of crashing its worker, and runs alone. */
const LOST_LEASES_BEFORE_ISOLATION = 2;

export type TaskSnapshot = Omit<Task, 'createdAt' | 'updatedAt'>;

export function taskUrl(taskId: string): string {
  return `/v1/research-tasks/${taskId}`;
}

/** The event for the state that `task` has just reached. */
export function eventOf(
  task: TaskSnapshot,
  type: EventType,
  code: string | null,
): Omit<TaskEvent, 'recordedAt'> {
  const { id: taskId, version, status, stage, runId, artifactSha256 } = task;
  const data: EventData = {
    taskId,
    version,
    status,
    stage,
    ...(type === 'task.claimed' && runId && { runId }),
    ...(code && { code }),
    ...(artifactSha256 && { resultUrl: taskUrl(taskId), artifactSha256 }),
  };
  const traceId = traceIdOf(task.traceparent);
  return { taskId, version, type, data, payloadSha256: fingerprint(data), traceId };
}

/** The outbox messages that go with the state that `task` has just reached. */
export function messagesFor(task: TaskSnapshot, options: SendOptions): Envelope[] {
  const { id: taskId, projectId, version, status, purpose, traceparent } = task;
  if (status === 'queued') {
    const request = { taskId, version, alone: task.lostLeases >= LOST_LEASES_BEFORE_ISOLATION };
    return [
      envelope(purpose === 'live' ? RUN_TASK : RUN_EVALUATION_TASK, request, {
        ...options,
        traceparent,
      }),
    ];
  }
  if (!isSettled(status)) return [];
  return [envelope(TASK_SETTLED, { projectId, taskId, version, status, purpose }, { traceparent })];
}
