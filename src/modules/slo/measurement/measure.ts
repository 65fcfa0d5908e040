import { isSettled, isTerminal, type TaskHistory, type TaskStatus } from '../../tasks/index.js';

export const PHASES = [
  'queueWait',
  'firstEvent',
  'retrieval',
  'planner',
  'tools',
  'artifactValidation',
  'total',
] as const;
export type Phase = (typeof PHASES)[number];

export interface Measurement {
  status: TaskStatus;
  endedAt: number;
  cost: number;
  /** Only the phases that the task went through. */
  ms: Partial<Record<Phase, number>>;
}

/**
 * Measures a task's phases and cost, or returns undefined until it has ended. Time spent waiting
 * for a person is in no phase.
 */
export function measure({ events, stepMs, cost }: TaskHistory): Measurement | undefined {
  const [created, first] = events;
  const last = events.at(-1);
  if (!first || !last || !isTerminal(last.status)) return undefined;
  const ended = { status: last.status, endedAt: last.at, cost };
  // A cancelled task's times show when the caller gave up, and not how fast the service is.
  if (last.status === 'cancelled') return { ...ended, ms: {} };

  const timeWhile = (holds: (status: TaskStatus) => boolean) =>
    events.reduce(
      (sum, { status, at }, index) =>
        sum + (holds(status) ? (events[index + 1]?.at ?? at) - at : 0),
      0,
    );
  const timeIn = (...steps: string[]) => {
    const taken = steps.flatMap((step) => stepMs[step] ?? []);
    return taken.length > 0 ? taken.reduce((sum, ms) => sum + ms) : undefined;
  };
  const ms = {
    queueWait: timeWhile((status) => status === 'queued'),
    firstEvent: first.at - created.at,
    retrieval: timeIn('retrieval'),
    planner: timeIn('planner'),
    tools: timeIn('tool'),
    artifactValidation: timeIn('validation', 'artifact-verification'),
    total: timeWhile((status) => !isSettled(status)),
  };
  return { ...ended, ms };
}
