import type { WebhookPayload } from './webhook-event.js';

interface Kinds {
  string: string;
  number: number;
}

const OF_TASK = { projectId: 'string', taskId: 'string' } as const;
const TASK_END = { ...OF_TASK, version: 'number', status: 'string' } as const;
const HANDOFF = { ...OF_TASK, handoffId: 'string', reasonCode: 'string', owner: 'string' } as const;

/**
 * The fields that each event type sends. They are listed explicitly, so that a field added to an
 * outbox topic is not sent to receivers by accident.
 */
export const EVENT_DATA = {
  'task.completed': TASK_END,
  'task.no_answer': TASK_END,
  'task.failed': TASK_END,
  'task.cancelled': TASK_END,
  'handoff.opened': HANDOFF,
  'handoff.decided': { ...HANDOFF, decision: 'string' },
  'handoff.overdue': HANDOFF,
  'report.stale': { ...OF_TASK, corpusVersion: 'string' },
  'source.failed': {
    projectId: 'string',
    scope: 'string',
    sourceId: 'string',
    ingestionId: 'string',
    code: 'string',
  },
  'release.decided': { releaseId: 'string', decisionId: 'string', status: 'string' },
  'webhook.ping': { projectId: 'string', webhookId: 'string' },
} as const satisfies Record<WebhookPayload['type'], Record<string, keyof Kinds>>;

type Fields = typeof EVENT_DATA;

export type DataOf<Type extends keyof Fields> = {
  [Field in keyof Fields[Type]]: Kinds[Fields[Type][Field] & keyof Kinds];
};

export function payloadOf<Type extends keyof Fields>(
  type: Type,
  time: Date,
  source: DataOf<Type>,
): WebhookPayload {
  const fields = Object.keys(EVENT_DATA[type]) as (keyof Fields[Type] & string)[];
  const data = Object.fromEntries(fields.map((field) => [field, source[field]]));
  return { type, timestamp: time.toISOString(), data };
}
