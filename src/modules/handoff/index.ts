export type { ReasonCode } from './handoff-rules.js';
export { HANDOFF_DECIDED, HANDOFF_OPENED, HANDOFF_OVERDUE } from './handoff-topics.js';
export { HandoffQueries } from './handoff-queries.service.js';
export { HandoffModule } from './handoff.module.js';
export { type HandoffCause, Handoffs } from './handoffs.js';
export { OPEN_HANDOFFS } from './open-handoffs.js';
