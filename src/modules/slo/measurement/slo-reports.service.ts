import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { DAY } from '../../../common/durations.js';
import type {
  BacklogView,
  LatenciesView,
  SloReportView,
  SloSeriesView,
} from '../api/slo-report.views.js';
import type { PeriodQuery } from '../api/slo.inputs.js';
import { countsIn, readCounts } from '../budget/count-rows.js';
import { budgetStatusOf } from '../budget/error-budget.js';
import { databaseTime } from '../progress.js';
import { SloRulesService } from '../rules/slo-rules.service.js';
import { type Period, PERIODS, type Span, spanOf } from '../time.js';
import { readBacklog } from './backlog.js';
import { percentilesOf } from './histogram.js';
import { type Phase, PHASES } from './measure.js';
import { readMeasurements } from './measurement-rows.js';
import { sumOf, type Totals } from './totals.js';

const DEFAULT_PERIOD = 'day';

/** Reports cost, latency, backlog and error budget over a period. */
@Injectable()
export class SloReportsService {
  constructor(
    private readonly db: Database,
    private readonly rules: SloRulesService,
  ) {}

  async report(query: PeriodQuery): Promise<SloReportView> {
    const period = query.period ?? DEFAULT_PERIOD;
    const { start, end } = spanOf(period, await databaseTime(this.db));
    const { tasks, successes, cost, latencies } = sumOf(
      await readMeasurements(this.db, period, start),
    );
    return {
      period,
      start: new Date(start),
      end: new Date(end),
      tasks,
      successes,
      cost,
      costPerTask: tasks > 0 ? cost / tasks : null,
      costPerSuccess: successes > 0 ? cost / successes : null,
      latencies: latenciesOf(latencies),
      backlog: await readBacklog(this.db),
    };
  }

  async series(query: PeriodQuery): Promise<SloSeriesView> {
    const period = query.period ?? DEFAULT_PERIOD;
    const { lengthMs, stepMs } = PERIODS[period];
    const { start } = spanOf(period, await databaseTime(this.db));
    const steps = Array.from({ length: lengthMs / stepMs }, (_, index) => ({
      start: start + index * stepMs,
      end: start + (index + 1) * stepMs,
    }));
    const measured = byStart(await readMeasurements(this.db, period, start));
    const peaks = byStart(await this.backlogPeaks(period));
    const points = (await this.budgetAlong(steps)).map((point) => {
      const { tasks, cost, latencies } = measured.get(point.at.getTime()) ?? sumOf([]);
      const backlog = peaks.get(point.at.getTime()) ?? null;
      return { ...point, tasks, cost, latencies: latenciesOf(latencies), backlog };
    });
    return { period, stepSeconds: stepMs / 1000, points };
  }

  /** Returns each step's own verdicts, and the budget of the window that ends with it. */
  private async budgetAlong(steps: Span[]) {
    const rules = await this.rules.history();
    const windowTo = (end: number) => ({
      start: end - rules.inForceAt(end - 1).windowDays * DAY,
      end,
    });
    const starts = new Set(steps.flatMap(({ start, end }) => [start, windowTo(end).start]));
    const last = Math.max(...steps.map(({ end }) => end));
    const rows = await readCounts(
      this.db,
      [...starts].sort((a, b) => a - b),
      last,
    );
    return steps.map((step) => {
      const { eligible, bad, burnRate } = budgetStatusOf('actionable', countsIn(rows, step), rules);
      const { budget, remaining } = budgetStatusOf(
        'actionable',
        countsIn(rows, windowTo(step.end)),
        rules,
      );
      return { at: new Date(step.start), eligible, bad, burnRate, budget, remaining };
    });
  }

  private backlogPeaks(period: Period): Promise<(BacklogView & { startsAt: Date })[]> {
    return this.db.rows(sql`
      SELECT starts_at, queued, running, needs_human, oldest_queued_seconds
      FROM backlog_peaks WHERE period = ${period}`);
  }
}

function latenciesOf(histograms: Totals['latencies']): LatenciesView {
  const entries = PHASES.map((phase) => [phase, percentilesOf(histograms[phase])] as const);
  return Object.fromEntries(entries) as Record<Phase, LatenciesView[Phase]>;
}

function byStart<Row extends { startsAt: Date }>(rows: Row[]): Map<number, Omit<Row, 'startsAt'>> {
  return new Map(rows.map(({ startsAt, ...row }) => [startsAt.getTime(), row]));
}
