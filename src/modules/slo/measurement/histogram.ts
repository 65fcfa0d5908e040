/** Counts by bin. Histograms add up, which percentiles do not. */
export type Histogram = Record<number, number>;

export interface Percentiles {
  count: number;
  p50: number | null;
  p95: number | null;
  p99: number | null;
}

/** Each bin ends this much above the last, so its middle is within 1% of all that it holds. */
const GROWTH = 1.02;
/** A run's trace is no finer. */
const SHORTEST_MS = 0.01;

export function histogramOf(durationsMs: number[]): Histogram {
  const histogram: Histogram = {};
  for (const ms of durationsMs) {
    const bin = Math.ceil(Math.log(Math.max(ms / SHORTEST_MS, 1)) / Math.log(GROWTH));
    histogram[bin] = (histogram[bin] ?? 0) + 1;
  }
  return histogram;
}

export function addInto(sum: Histogram, more: Histogram): Histogram {
  for (const [bin, count] of binsOf(more)) sum[bin] = (sum[bin] ?? 0) + count;
  return sum;
}

/** By nearest rank. */
export function percentilesOf(histogram: Histogram = {}): Percentiles {
  const bins = binsOf(histogram);
  const count = bins.reduce((sum, [, inBin]) => sum + inBin, 0);
  const percentile = (percent: number) => {
    let rank = Math.ceil((count * percent) / 100);
    const [bin] = bins.find(([, inBin]) => (rank -= inBin) <= 0) ?? [];
    if (bin === undefined) return null;
    return Number(((2 * SHORTEST_MS * GROWTH ** bin) / (1 + GROWTH)).toPrecision(4));
  };
  return { count, p50: percentile(50), p95: percentile(95), p99: percentile(99) };
}

/** In ascending order, as an object keeps keys that are whole numbers. */
function binsOf(histogram: Histogram): [bin: number, count: number][] {
  return Object.entries(histogram).map(([bin, count]) => [Number(bin), count]);
}
