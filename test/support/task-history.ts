import type { Api } from './api.js';
import type { Deployment } from './deployment.js';

export const MANUAL = [
  '# Courier',
  '## Retries',
  'A parcel gets five delivery attempts before it is returned to the sender.',
  '## Network',
  'The dispatcher listens on port 7420 by default.',
].join('\n\n');

export const QUESTION = 'Which port does the dispatcher listen on?';
export const ANSWER = 'The dispatcher listens on port 7420 by default.';

/** A task held in its run until `release`. */
export async function heldTask(site: Deployment, asker: Api, point = 'run.validation') {
  const fault = await site.process.arm(point, { action: 'pause' });
  const task = await asker.submit(QUESTION);
  await fault.reached;
  return { ...task, release: () => fault.disarm() };
}

/** What the database holds of a task. Stage events, which depend on timing, are left out of `events`. */
export async function historyOf(site: Deployment, taskId: string) {
  const select = (columns: string, table: string, order: string) =>
    site.sql(`SELECT ${columns} FROM ${table} WHERE task_id = $1 ORDER BY ${order}`, [taskId]);
  const [events, runs, artifacts] = await Promise.all([
    select('version, type', 'task_events', 'version'),
    select('run_id, outcome', 'runs', 'attempt'),
    select('run_id, sha256', 'artifacts', 'run_id'),
  ]);
  return {
    versions: events.map(({ version }) => version),
    events: events.map(({ type }) => type).filter((type) => type !== 'task.stage_changed'),
    runs,
    artifacts,
  };
}

export function versionsUpTo(version: number): number[] {
  return Array.from({ length: version + 1 }, (_, index) => index);
}
