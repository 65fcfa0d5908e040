import type { RawEvent, TaskHistory } from '../../tasks/index.js';
import type { SloRule } from '../entities/slo-rule.entity.js';

/**
 * The two indicators. `actionable`: the task reached an answer, no answer or a person in time.
 * `autonomous`: it succeeded without a person.
 */
export const SLIS = ['actionable', 'autonomous'] as const;
export type Sli = (typeof SLIS)[number];

export const OUTCOMES = ['good', 'bad', 'excluded'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Verdict {
  outcome: Outcome;
  reason: string;
  /** The event that decided it, or for a missed deadline the last one before that. */
  eventVersion: number;
  /** Epoch milliseconds. The verdict counts in the windows that hold this time. */
  decidedAt: number;
}

type Judged = Pick<TaskHistory, 'purpose' | 'events'>;

export function deadlineOf(sli: Sli, { events }: Judged, rule: SloRule): number {
  return events[0].at + rule[`${sli}WithinSeconds`] * 1000;
}

/**
 * Classifies a task on one SLI, or returns undefined while it is unfinished and within its
 * deadline. The first deciding event is final, so a verdict never changes.
 */
export function classify(sli: Sli, task: Judged, rule: SloRule, now: number): Verdict | undefined {
  const [created] = task.events;
  if (task.purpose !== 'live')
    return { outcome: 'excluded', reason: 'NOT_LIVE', eventVersion: 0, decidedAt: created.at };
  const deadline = deadlineOf(sli, task, rule);
  const inTime = task.events.filter(({ at }) => at <= deadline);
  for (const event of inTime) {
    const outcome = outcomeOf(sli, event, rule);
    const reason = event.code ?? event.status.toUpperCase();
    if (outcome) return { outcome, reason, eventVersion: event.version, decidedAt: event.at };
  }
  if (now <= deadline) return undefined;
  const { version } = inTime.at(-1) ?? created;
  return { outcome: 'bad', reason: 'DEADLINE_MISSED', eventVersion: version, decidedAt: deadline };
}

function outcomeOf(sli: Sli, { status, code }: RawEvent, rule: SloRule): Outcome | undefined {
  const bad = code !== null && rule.excludedCodes.includes(code) ? 'excluded' : 'bad';
  switch (status) {
    case 'completed':
    case 'no_answer':
      return 'good';
    case 'needs_human':
      return sli === 'actionable' ? 'good' : bad;
    case 'failed':
      return bad;
    case 'cancelling':
    case 'cancelled':
      return 'excluded';
    case 'queued':
    case 'running':
      return undefined;
  }
}
