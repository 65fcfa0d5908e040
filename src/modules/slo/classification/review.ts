import type { TaskHistory } from '../../tasks/index.js';
import { type Measurement, measure } from '../measurement/measure.js';
import type { RuleBook } from '../rules/rule-book.js';
import { classify, deadlineOf, type Sli, SLIS, type Verdict } from './classify.js';

/** What is counted of a task: each part once, as soon as it is known. */
export const PARTS = [...SLIS, 'measurement'] as const;
export type Part = (typeof PARTS)[number];

export type TaskVerdict = Verdict &
  Pick<TaskHistory, 'taskId' | 'projectId' | 'releaseId'> & { sli: Sli; ruleVersion: number };

export interface LedgerEntry {
  taskId: string;
  seenVersion: number;
  uncounted: Part[];
  /** When a deadline will decide, if no event has. */
  dueAt: Date | null;
}

export interface Review {
  verdicts: TaskVerdict[];
  measurement: Measurement | undefined;
  entry: LedgerEntry;
}

/** What can now be counted of a task's `uncounted` parts, and what is left for later. */
export function review(
  task: TaskHistory,
  uncounted: readonly Part[],
  book: RuleBook,
  now: number,
): Review {
  const { taskId, projectId, releaseId, events } = task;
  const rule = book.inForceAt(events[0].at);
  const verdicts: TaskVerdict[] = [];
  const undecided: Sli[] = [];
  for (const sli of SLIS.filter((each) => uncounted.includes(each))) {
    const verdict = classify(sli, task, rule, now);
    if (!verdict) undecided.push(sli);
    else
      verdicts.push({ ...verdict, taskId, projectId, releaseId, sli, ruleVersion: rule.version });
  }
  const toMeasure = task.purpose === 'live' && uncounted.includes('measurement');
  const measurement = toMeasure ? measure(task) : undefined;
  const deadlines = undecided.map((sli) => deadlineOf(sli, task, rule));
  return {
    verdicts,
    measurement,
    entry: {
      taskId,
      seenVersion: events.at(-1)?.version ?? 0,
      uncounted: toMeasure && !measurement ? [...undecided, 'measurement'] : undecided,
      dueAt: deadlines.length > 0 ? new Date(Math.min(...deadlines) + 1) : null,
    },
  };
}
