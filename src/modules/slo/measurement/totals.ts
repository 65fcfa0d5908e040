import { addInto, type Histogram, histogramOf } from './histogram.js';
import { type Measurement, type Phase, PHASES } from './measure.js';

/** Of the tasks that ended in some span of time. */
export interface Totals {
  tasks: number;
  successes: number;
  cost: number;
  latencies: Partial<Record<Phase, Histogram>>;
}

export function totalsOf({ status, cost, ms }: Measurement): Totals {
  const latencies: Totals['latencies'] = {};
  for (const phase of PHASES)
    if (ms[phase] !== undefined) latencies[phase] = histogramOf(ms[phase]);
  const succeeded = status === 'completed' || status === 'no_answer';
  return { tasks: 1, successes: Number(succeeded), cost, latencies };
}

export function sumOf(parts: Totals[]): Totals {
  const sum: Totals = { tasks: 0, successes: 0, cost: 0, latencies: {} };
  for (const { tasks, successes, cost, latencies } of parts) {
    sum.tasks += tasks;
    sum.successes += successes;
    sum.cost += cost;
    for (const phase of PHASES)
      if (latencies[phase]) addInto((sum.latencies[phase] ??= {}), latencies[phase]);
  }
  return sum;
}
