import { randomUUID } from 'node:crypto';
import type { Report } from '../../modules/artifacts/index.js';
import type { ServiceClient } from '../client/index.js';
import { taskPath, TASKS, type Task, type TaskRequest } from './task.js';

export interface TaskOutcome {
  task: Task;
  /** Null when the task made none, or when it has been withdrawn since. */
  report: Report | null;
}

const UNDER_WAY = ['queued', 'running', 'cancelling'];

/** Most tasks end within this, and then need no stream. */
const FIRST_WAIT_SECONDS = 1;

/** Submits a task, and follows it until it ends or needs a person. */
export async function runTask(
  client: ServiceClient,
  request: TaskRequest,
  onStage?: (stage: string) => void,
): Promise<TaskOutcome> {
  onStage?.('submitting');
  const headers = { 'idempotency-key': randomUUID(), prefer: `wait=${FIRST_WAIT_SECONDS}` };
  const task = await client.post<Task>(TASKS, request, { headers });
  return withReport(client, await followTask(client, task, onStage));
}

export async function followTask(
  client: ServiceClient,
  task: Task,
  onStage?: (stage: string) => void,
): Promise<Task> {
  if (!UNDER_WAY.includes(task.status)) return task;
  onStage?.(task.stage);
  const events = `${taskPath(task.taskId)}/events`;
  for await (const { data } of client.events(events, `${task.taskId}:${task.version}`)) {
    const { status, stage } = JSON.parse(data) as Pick<Task, 'status' | 'stage'>;
    if (!UNDER_WAY.includes(status)) break;
    onStage?.(stage);
  }
  return client.get<Task>(taskPath(task.taskId));
}

export async function withReport(client: ServiceClient, task: Task): Promise<TaskOutcome> {
  if (task.result?.availability !== 'available') return { task, report: null };
  return { task, report: await client.get<Report>(`${taskPath(task.taskId)}/report`) };
}
