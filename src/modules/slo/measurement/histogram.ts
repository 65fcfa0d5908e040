/** Counts by logarithmic bin. Histograms can be summed, which percentiles cannot. */
export type Histogram = Record<number, number>;

export interface Percentiles {
  count: number;
  p50: number | null;
  p95: number | null;
  p99: number | null;
}

/**
 * The ratio between successive bins, so that a bin's midpoint is within 1% of every value in it.
 */
const GROWTH = 1.02;
/** The resolution of a run's trace. */
const MIN_MS = 0.01;

export function histogramOf(durationsMs: number[]): Histogram {
  const histogram: Histogram = {};
  for (const ms of durationsMs) {
    const bin = Math.ceil(Math.log(Math.max(ms / MIN_MS, 1)) / Math.log(GROWTH));
    histogram[bin] = (histogram[bin] ?? 0) + 1;
  }
  return histogram;
}

export function addInto(sum: Histogram, more: Histogram): Histogram {
  for (const [bin, count] of binsOf(more)) sum[bin] = (sum[bin] ?? 0) + count;
  return sum;
}

/** Returns nearest-rank percentiles. */
export function percentilesOf(histogram: Histogram = {}): Percentiles {
  const bins = binsOf(histogram);
  const count = bins.reduce((sum, [, inBin]) => sum + inBin, 0);
  const percentile = (percent: number) => {
    let rank = Math.ceil((count * percent) / 100);
    const [bin] = bins.find(([, inBin]) => (rank -= inBin) <= 0) ?? [];
    if (bin === undefined) return null;
    return Number(((2 * MIN_MS * GROWTH ** bin) / (1 + GROWTH)).toPrecision(4));
  };
  return { count, p50: percentile(50), p95: percentile(95), p99: percentile(99) };
}

/** The bins come in ascending order, because objects order integer keys that way. */
function binsOf(histogram: Histogram): [bin: number, count: number][] {
  return Object.entries(histogram).map(([bin, count]) => [Number(bin), count]);
}
