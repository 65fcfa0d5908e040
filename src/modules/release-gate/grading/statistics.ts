export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: number[]): number | null {
  return ratio(sum(values), values.length);
}

export function shareOf<Item>(items: Item[], test: (item: Item) => boolean): number | null {
  return ratio(items.filter(test).length, items.length);
}

/** Divides, to six significant figures. Returns null if `whole` is zero. */
export function ratio(part: number, whole: number): number | null {
  return whole === 0 ? null : Number((part / whole).toPrecision(6));
}

/** Returns the nearest-rank percentile, which is always a value that was measured. */
export function percentile(values: number[], rank: number): number | null {
  return values.toSorted((a, b) => a - b)[Math.ceil((rank / 100) * values.length) - 1] ?? null;
}

/**
 * The two-proportion z-test: by how many standard errors `first` is true more often than `second`.
 */
export function zScore(first: boolean[], second: boolean[]): number {
  const rate = (sample: boolean[]) => sample.filter(Boolean).length / sample.length;
  const pooled = rate([...first, ...second]);
  const error = Math.sqrt(pooled * (1 - pooled) * (1 / first.length + 1 / second.length));
  return error > 0 ? (rate(first) - rate(second)) / error : 0;
}
