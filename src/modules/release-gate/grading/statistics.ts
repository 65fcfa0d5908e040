export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: number[]): number | null {
  return ratio(sum(values), values.length);
}

export function shareOf<Item>(items: Item[], test: (item: Item) => boolean): number | null {
  return ratio(items.filter(test).length, items.length);
}

/** To six figures. Null where there was nothing to measure. */
export function ratio(part: number, whole: number): number | null {
  return whole === 0 ? null : Number((part / whole).toPrecision(6));
}

/** By nearest rank, so it is always a value that was measured. */
export function percentile(values: number[], rank: number): number | null {
  return values.toSorted((a, b) => a - b)[Math.ceil((rank / 100) * values.length) - 1] ?? null;
}

/** By how many standard errors `one` is true more often than `other`. */
export function zScore(one: boolean[], other: boolean[]): number {
  const rate = (sample: boolean[]) => sample.filter(Boolean).length / sample.length;
  const pooled = rate([...one, ...other]);
  const error = Math.sqrt(pooled * (1 - pooled) * (1 / one.length + 1 / other.length));
  return error > 0 ? (rate(one) - rate(other)) / error : 0;
}
