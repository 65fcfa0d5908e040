import { addInto, type Histogram, histogramOf } from './histogram.js';
import { type Measurement, type Phase, PHASES } from './measure.js';

/** The sums over the tasks that ended in some range of time. */
export interface Totals {
  tasks: number;
  successes: number;
  cost: number;
  latencies: Partial<Record<Phase, Histogram>>;
}

export function totalsOf(measurements: Measurement[]): Totals {
  const histogramFor = (phase: Phase) =>
    histogramOf(measurements.flatMap(({ ms }) => ms[phase] ?? []));
  return {
    tasks: measurements.length,
    successes: measurements.filter(({ status }) => status === 'completed' || status === 'no_answer')
      .length,
    cost: measurements.reduce((sum, { cost }) => sum + cost, 0),
    latencies: Object.fromEntries(PHASES.map((phase) => [phase, histogramFor(phase)])),
  };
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
