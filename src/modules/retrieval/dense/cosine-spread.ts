/** Cosines are rounded to four decimals: finer than one byte a dimension resolves, and short in a trace. */
export const STEPS = 10_000;
export const inSteps = (cosine: number): number => Math.floor(cosine * STEPS + 0.5);
export const rounded = (cosine: number): number => inSteps(cosine) / STEPS;

/** Every model has its own range of cosines. */
export interface CosineSpread {
  mean: number;
  deviation: number;
}

/** The sums are of whole steps, which add up exactly, so the order of the chunks affects no figure. */
export function spreadFrom(count: number, sum: number, squares: number): CosineSpread {
  const mean = sum / (count || 1);
  const deviation = Math.sqrt(Math.max(0, squares / (count || 1) - mean ** 2));
  return { mean: Math.round(mean) / STEPS, deviation: Math.round(deviation) / STEPS };
}
