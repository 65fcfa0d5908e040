import { fingerprint } from '../../../common/hashing.js';
import { assertThat } from './bundle-fault.js';
import type { EventRecord, TaskRecord } from './records.js';

/** By event: the statuses that it may follow, and the one that it gives. */
export const EVENT_RULES = new Map<string, { after: string[]; gives: string }>([
  ['task.created', { after: ['nothing'], gives: 'queued' }],
  ['task.claimed', { after: ['queued'], gives: 'running' }],
  ['task.stage_changed', { after: ['running'], gives: 'running' }],
  ['task.requeued', { after: ['running', 'needs_human'], gives: 'queued' }],
  ['task.cancelling', { after: ['running'], gives: 'cancelling' }],
  ['task.needs_human', { after: ['running', 'cancelling'], gives: 'needs_human' }],
  ['task.completed', { after: ['running'], gives: 'completed' }],
  ['task.no_answer', { after: ['running'], gives: 'no_answer' }],
  ['task.failed', { after: ['running', 'needs_human'], gives: 'failed' }],
  ['task.cancelled', { after: ['queued', 'cancelling', 'needs_human'], gives: 'cancelled' }],
]);

const UNDER_WAY = ['queued', 'running', 'cancelling', 'needs_human'];
const TERMINAL = ['completed', 'no_answer', 'failed', 'cancelled'];

/** The events must be one unbroken, lawful history that ends as the task says it did. */
export function checkEvents(task: TaskRecord, events: EventRecord[]): void {
  let status = 'nothing';
  events.forEach(({ type, data, payloadSha256 }, version) => {
    // A later release may add events that tell of a task under way and leave its status alone.
    const rule = EVENT_RULES.get(type) ?? { after: UNDER_WAY, gives: status };
    assertThat(
      data.version === version,
      'EVENT_MISMATCH',
      `Event ${version} is missing or out of order.`,
    );
    assertThat(
      fingerprint(data) === payloadSha256,
      'EVENT_MISMATCH',
      `Event ${version} does not match its hash.`,
    );
    assertThat(
      data.taskId === task.taskId,
      'EVENT_MISMATCH',
      `Event ${version} belongs to another task.`,
    );
    assertThat(
      rule.after.includes(status) && rule.gives === data.status,
      'EVENT_MISMATCH',
      `Event ${version}, ${type}, cannot lead from ${status} to ${data.status}.`,
    );
    status = data.status;
  });
  const last = events.at(-1)?.data;
  assertThat(
    last && TERMINAL.includes(status),
    'EVENT_MISMATCH',
    'The events stop before the task has ended.',
  );
  assertThat(
    last.version === task.version && status === task.status,
    'EVENT_MISMATCH',
    'The last event does not give the task its version and status.',
  );
  assertThat(
    (last.artifactSha256 ?? null) === task.reportSha256,
    'EVENT_MISMATCH',
    'The last event names another report than the task does.',
  );
}
