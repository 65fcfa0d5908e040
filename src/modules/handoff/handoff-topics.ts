import { defineTopic } from '../outbox/index.js';
import type { Handoff } from './entities/handoff.entity.js';
import type { Decision, ReasonCode } from './handoff-rules.js';

interface HandoffEvent {
  projectId: string;
  handoffId: string;
  taskId: string;
  reasonCode: ReasonCode;
  owner: string;
  decision: Decision | null;
}

/** None is sent for an evaluation or a replay. */
export const HANDOFF_OPENED = defineTopic<HandoffEvent>('handoff.opened');
export const HANDOFF_DECIDED = defineTopic<HandoffEvent & { decision: Decision }>(
  'handoff.decided',
);
export const HANDOFF_OVERDUE = defineTopic<HandoffEvent>('handoff.overdue');

export function handoffEvent(
  handoff: Pick<Handoff, 'id' | Exclude<keyof HandoffEvent, 'handoffId'>>,
): HandoffEvent {
  const { id: handoffId, projectId, taskId, reasonCode, owner, decision } = handoff;
  return { projectId, handoffId, taskId, reasonCode, owner, decision };
}
