import { Injectable } from '@nestjs/common';
import { Counter, Histogram, Registry } from 'prom-client';
import { type Measurement, PHASES } from '../measurement/measure.js';

const SECONDS = [0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 900];

/**
 * Counts ended tasks, their cost and their phases. Each is counted by the process that classified
 * it, so aggregate with `sum`.
 */
@Injectable()
export class TaskMetrics {
  private readonly ended: Counter<'status'>;
  private readonly cost: Counter;
  private readonly phases: Histogram<'phase'>;

  constructor(registry: Registry) {
    const registers = [registry];
    this.ended = new Counter({
      name: 'footnote_tasks_ended_total',
      help: 'Live tasks that have ended.',
      labelNames: ['status'],
      registers,
    });
    this.cost = new Counter({
      name: 'footnote_task_cost_total',
      help: "What those tasks cost, at the policy bundle's prices.",
      registers,
    });
    this.phases = new Histogram({
      name: 'footnote_task_phase_seconds',
      help: 'The time that those tasks spent in each phase.',
      labelNames: ['phase'],
      buckets: SECONDS,
      registers,
    });
    // Start these at zero, because Prometheus sees no increase in a series that first appears above
    // zero.
    for (const status of ['completed', 'no_answer', 'failed', 'cancelled'])
      this.ended.inc({ status }, 0);
    for (const phase of PHASES) this.phases.zero({ phase });
  }

  observe(measurements: Measurement[]): void {
    for (const { status, cost, ms } of measurements) {
      this.ended.inc({ status });
      this.cost.inc(cost);
      for (const phase of PHASES)
        if (ms[phase] !== undefined) this.phases.observe({ phase }, ms[phase] / 1000);
    }
  }
}
