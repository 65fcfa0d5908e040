import { SLIS } from '../../modules/slo/classification/classify.js';
import type { Schema } from '../client/index.js';
import { type Columns, fields, style, table } from '../output/index.js';

const percent = (share: number | null) =>
  share === null ? '-' : `${Number((share * 100).toFixed(3))}%`;
const rounded = (cost: number | null) => (cost === null ? null : Number(cost.toPrecision(4)));

export function describeBudget(budget: Schema<'ErrorBudget'>): string {
  const { frozen, reasons, ruleVersion, windowStart, windowEnd } = budget;
  return [
    table(SLIS, {
      SLI: (sli) => sli,
      TARGET: (sli) => percent(budget[sli].target),
      ATTAINED: (sli) => percent(budget[sli].attained),
      ELIGIBLE: (sli) => budget[sli].eligible,
      BAD: (sli) => budget[sli].bad,
      BUDGET: (sli) => budget[sli].budget,
      REMAINING: (sli) => budget[sli].remaining,
      BURN: (sli) => budget[sli].burnRate,
      'BURN 1H': (sli) => budget[sli].burnRate1h,
    }),
    '',
    style.dim(`From ${windowStart} to ${windowEnd}, under rule ${ruleVersion}.`),
    frozen
      ? `${style.red(`Releases are frozen (${reasons.join(', ')}).`)} See: footnote slo bad-tasks`
      : 'Releases are not frozen.',
  ].join('\n');
}

export function describeReport({ latencies, backlog, ...report }: Schema<'SloReport'>): string {
  const totals = fields({
    Since: report.start,
    Tasks: report.tasks,
    Successes: report.successes,
    'Cost per task': rounded(report.costPerTask),
    'Cost per success': rounded(report.costPerSuccess),
    Backlog: `${backlog.queued} queued, ${backlog.running} running, ${backlog.needsHuman} with a person`,
  });
  const phases = table(Object.entries({ ...latencies }), {
    PHASE: ([phase]) => phase,
    TASKS: ([, { count }]) => count,
    'P50 MS': ([, { p50 }]) => p50,
    'P95 MS': ([, { p95 }]) => p95,
    'P99 MS': ([, { p99 }]) => p99,
  });
  return `${totals}\n\n${phases}`;
}

/** Steps in which nothing happened are left out. */
export function describeSeries({ points }: Schema<'SloSeries'>): string {
  return table(
    points.filter(({ tasks, eligible, backlog }) => tasks + eligible + (backlog?.queued ?? 0) > 0),
    {
      FROM: ({ at }) => at,
      ENDED: ({ tasks }) => tasks,
      BAD: ({ bad }) => bad,
      REMAINING: ({ remaining }) => remaining,
      'P95 MS': ({ latencies }) => latencies.total.p95,
      QUEUED: ({ backlog }) => backlog?.queued,
    },
  );
}

export function describeClassification(task: Schema<'TaskClassification'>): string {
  const verdicts = table(SLIS, {
    SLI: (sli) => sli,
    RULE: () => task.ruleVersion,
    OUTCOME: (sli) => task[sli]?.outcome ?? 'undecided',
    REASON: (sli) => task[sli]?.reason,
    EVENT: (sli) => task[sli]?.eventVersion,
  });
  const events = table(task.events, {
    EVENT: ({ version }) => version,
    AT: ({ recordedAt }) => recordedAt,
    STATUS: ({ status }) => status,
    CODE: ({ code }) => code,
  });
  return `${verdicts}\n\n${events}`;
}

export const RULE_COLUMNS: Columns<Schema<'SloRule'>> = {
  RULE: (rule) => rule.version,
  FROM: (rule) => rule.effectiveFrom,
  BY: (rule) => rule.createdBy,
  ACTIONABLE: (rule) => `${percent(rule.actionableTarget)} in ${rule.actionableWithinSeconds} s`,
  AUTONOMOUS: (rule) => `${percent(rule.autonomousTarget)} in ${rule.autonomousWithinSeconds} s`,
  DAYS: (rule) => rule.windowDays,
  'FAST BURN': (rule) => rule.fastBurnRate,
  'MIN BAD': (rule) => rule.minimumBadTasks,
  EXCLUDED: (rule) => rule.excludedCodes,
};
