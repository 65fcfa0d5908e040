// Checks tasks against the tables and what clients saw. No check shares code with the service.
import { isDeepStrictEqual } from 'node:util';
import type { Deployment } from '../support/index.js';
import { sha256 } from './sha256.js';

/** What one client saw of one task. */
export interface ObservedTask {
  key: string;
  taskId: string;
  events: { type: string; data: unknown }[];
  connections: number;
}

const TERMINAL = ['completed', 'no_answer', 'failed', 'cancelled'];

/** `effects` has the idempotency key of a task once for each time the tool acted for it. */
export async function checkTasks(
  site: Deployment,
  observed: ObservedTask[],
  storedText: string,
  effects: string[],
): Promise<string[]> {
  const tasks = await site.sql(`
    SELECT id, idempotency_key AS key, status, version, run_id, artifact_sha256,
      (SELECT json_agg(json_build_object('type', type, 'data', data) ORDER BY version)
       FROM task_events WHERE task_id = tasks.id) AS events,
      ARRAY(SELECT status FROM effects WHERE task_id = tasks.id) AS ledger
    FROM tasks`);
  const artifacts = new Map(tasks.map(({ id }) => [id, []]));
  for (const artifact of await site.sql('SELECT * FROM artifacts'))
    artifacts.get(artifact.task_id).push(artifact);
  const observedById = new Map(observed.map((seen) => [seen.taskId, seen]));

  const violations = observed
    .filter(({ taskId }) => !artifacts.has(taskId))
    .map(({ taskId }) => `${taskId} was accepted and is gone`);
  for (const task of tasks) {
    const { id, key, status, version, events, ledger } = task;
    const endings = events.filter(({ data }) => TERMINAL.includes(data.status));
    const rules = {
      'is a second task for its key': observedById.get(id)?.key === key,
      'has not ended': TERMINAL.includes(status),
      'ended as no_answer, though the manual answers it': status !== 'no_answer',
      'did not end exactly once':
        endings.length === 1 &&
        endings[0] === events.at(-1) &&
        endings[0].type === `task.${status}`,
      'has a gap in its versions':
        events.length === version + 1 && events.every(({ data }, n) => data.version === n),
      'had a stream that differs from its events': isDeepStrictEqual(
        observedById.get(id)?.events,
        events,
      ),
      'does not have exactly its own intact artifact': hasOwnArtifact(
        task,
        artifacts.get(id),
        storedText,
      ),
      'had its effect twice': effects.indexOf(key) === effects.lastIndexOf(key),
      'completed over an unknown effect': status !== 'completed' || !ledger.includes('unknown'),
      'has a ledger that differs from what the tool did':
        ledger.includes('unknown') || ledger.includes('succeeded') === effects.includes(key),
    };
    for (const [violation, holds] of Object.entries(rules))
      if (!holds) violations.push(`${id} ${violation}`);
  }
  return violations;
}

function hasOwnArtifact(task, artifacts, storedText: string): boolean {
  if (!['completed', 'no_answer'].includes(task.status)) return artifacts.length === 0;
  if (artifacts.length !== 1 || sha256(artifacts[0].bytes) !== task.artifact_sha256) return false;
  const { taskId, runId, claims } = JSON.parse(artifacts[0].bytes);
  const resolves = ({ startOffset, endOffset, quote, quoteSha256 }) =>
    [...storedText].slice(startOffset, endOffset).join('') === quote &&
    sha256(quote) === quoteSha256;
  return (
    taskId === task.id &&
    runId === task.run_id &&
    claims.flatMap(({ citations }) => citations).every(resolves)
  );
}
