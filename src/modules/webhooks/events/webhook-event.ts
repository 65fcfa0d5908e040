export const TASK_EVENT_TYPES = [
  'task.completed',
  'task.no_answer',
  'task.failed',
  'task.cancelled',
] as const;

export const PROJECT_EVENT_TYPES = [
  ...TASK_EVENT_TYPES,
  'handoff.opened',
  'handoff.decided',
  'handoff.overdue',
  'report.stale',
  'source.failed',
] as const;

/** Releases belong to the instance, so only an operator may subscribe to their decisions. */
export const EVENT_TYPES = [...PROJECT_EVENT_TYPES, 'release.decided'] as const;
export type EventType = (typeof EVENT_TYPES)[number];

/** The body of a delivery. `data` holds ids and codes, and never a question or document text. */
export interface WebhookPayload {
  type: EventType | 'webhook.ping';
  timestamp: string;
  data: object;
}

export interface WebhookEvent {
  eventId: string;
  /** Null for an event that goes to the subscribers of every project. */
  projectId: string | null;
  payload: WebhookPayload;
}
