import type { TaskHistory } from '../../tasks/index.js';
import { type Measurement, measure } from '../measurement/measure.js';
import type { RuleHistory } from '../rules/rule-history.js';
import { classify, deadlineOf, type Sli, SLIS, type Verdict } from './classify.js';

/** The things that are counted for a task. Each is counted once, as soon as it is known. */
export const PARTS = [...SLIS, 'measurement'] as const;
export type Part = (typeof PARTS)[number];

export type TaskVerdict = Verdict &
  Pick<TaskHistory, 'taskId' | 'projectId' | 'releaseId'> & { sli: Sli; ruleVersion: number };

export interface LedgerEntry {
  taskId: string;
  seenVersion: number;
  uncounted: Part[];
  /** The next deadline, which decides a verdict if no event has by then. */
  dueAt: Date | null;
}

export interface Assessment {
  verdicts: TaskVerdict[];
  measurement: Measurement | undefined;
  entry: LedgerEntry;
}

/** Works out which of a task's `uncounted` parts can be counted now, and which must wait. */
export function assessTask(
  task: TaskHistory,
  uncounted: readonly Part[],
  rules: RuleHistory,
  now: number,
): Assessment {
  const { taskId, projectId, releaseId, events } = task;
  const rule = rules.inForceAt(events[0].at);
  const verdicts: TaskVerdict[] = [];
  const undecided: Sli[] = [];
  for (const sli of SLIS.filter((name) => uncounted.includes(name))) {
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
