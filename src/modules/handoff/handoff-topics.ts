import { defineTopic } from '../outbox/index.js';
import type { Handoff } from './entities/handoff.entity.js';
import type { Decision, ReasonCode } from './handoff-rules.js';

interface HandoffNews {
  projectId: string;
  handoffId: string;
  taskId: string;
  reasonCode: ReasonCode;
  owner: string;
  decision: Decision | null;
}

/** None is sent for an evaluation or a replay. */
export const HANDOFF_OPENED = defineTopic<HandoffNews>('handoff.opened');
export const HANDOFF_DECIDED = defineTopic<HandoffNews & { decision: Decision }>('handoff.decided');
export const HANDOFF_OVERDUE = defineTopic<HandoffNews>('handoff.overdue');

export function newsOf(
  handoff: Pick<Handoff, 'id' | Exclude<keyof HandoffNews, 'handoffId'>>,
): HandoffNews {
  const { id: handoffId, projectId, taskId, reasonCode, owner, decision } = handoff;
  return { projectId, handoffId, taskId, reasonCode, owner, decision };
}
