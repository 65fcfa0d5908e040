import { randomUUID } from 'node:crypto';
import { type Answer, hasSettled, type Question, type Task } from '../../client/task.js';
import type { ServiceClient } from '../client/index.js';

interface RunOptions {
  idempotencyKey?: string;
  onStage?: (stage: string) => void;
}

/** Most tasks end within this, and then need no stream. */
const FIRST_WAIT_SECONDS = 1;

/** Submits a task, and follows it until it ends or needs a person. */
export async function runTask(
  client: ServiceClient,
  body: Question,
  { idempotencyKey = randomUUID(), onStage }: RunOptions = {},
): Promise<Answer> {
  onStage?.('submitting');
  const header = { 'idempotency-key': idempotencyKey, prefer: `wait=${FIRST_WAIT_SECONDS}` };
  const task = await client.post('/v1/research-tasks', { header, body });
  return withReport(client, await followTask(client, task, onStage));
}

export async function followTask(
  client: ServiceClient,
  task: Task,
  onStage?: RunOptions['onStage'],
): Promise<Task> {
  if (hasSettled(task)) return task;
  onStage?.(task.stage);
  const { taskId, version } = task;
  for await (const event of client.events(taskId, version)) {
    if (hasSettled(event)) break;
    onStage?.(event.stage);
  }
  return client.get('/v1/research-tasks/{taskId}', { path: { taskId } });
}

export async function withReport(client: ServiceClient, task: Task): Promise<Answer> {
  if (task.result?.availability !== 'available') return { task, report: null };
  const path = { taskId: task.taskId };
  return { task, report: await client.get('/v1/research-tasks/{taskId}/report', { path }) };
}
