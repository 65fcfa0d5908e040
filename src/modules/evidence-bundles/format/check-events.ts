import { fingerprint } from '../../../common/hashing.js';
import { assertThat } from './bundle-fault.js';
import type { EventRecord, TaskRecord } from './records.js';

/** For each event type, the statuses that it may follow and the status that it leads to. */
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

/**
 * Checks that the events form one unbroken history of allowed transitions, which ends in the task's
 * status.
 */
export function checkEvents(task: TaskRecord, events: EventRecord[]): void {
  let status = 'nothing';
  events.forEach(({ type, data, payloadSha256 }, version) => {
    // An unknown event type from a later release is accepted if it leaves the status unchanged.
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
