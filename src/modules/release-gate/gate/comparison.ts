import { modeOf } from '../grading/case-result.js';
import type { Reason } from '../grading/objection.js';
import { mean, percentile, shareOf, zScore } from '../grading/statistics.js';
import { failed, passed, type StageOutcome } from './stages.js';

export const DIMENSIONS = ['quality', 'latency', 'cost', 'reliability'] as const;
export const COMPARISON_VERDICTS = ['held', 'regressed', 'not_compared'] as const;

/** A share must differ by this much, and by more than chance would explain. */
const MIN_DIFFERENCE = 0.05;
/** The z-score for one-sided 90% confidence. */
const Z_90 = 1.28;
/**
 * The z-score for one-sided 99% confidence, for live tasks, whose questions differ between the two
 * sides.
 */
const Z_99 = 2.33;
/** A smaller slowdown may come from a busy machine, and no asker would notice it. */
const NOTICEABLE_MS = 1000;

/** One run, of a case or of a live task. */
export interface Sample {
  /** Whether the case passed, or the live task was answered. */
  good: boolean;
  /** Whether the run failed, or needed another attempt. */
  broke: boolean;
  degradations: string[];
  ms: number;
  cost: number;
}

export interface Samples {
  source: 'suites' | 'canary';
  baseline: Sample[];
  candidate: Sample[];
}

/** How many times the baseline's figure the candidate's may be. Null sets no limit. */
export interface RatioLimits {
  maxLatencyRatio: number | null;
  maxCostRatio: number | null;
}

export interface Comparison {
  dimension: (typeof DIMENSIONS)[number];
  source: Samples['source'];
  mode: string;
  measure: string;
  baseline: number | null;
  candidate: number | null;
  verdict: (typeof COMPARISON_VERDICTS)[number];
}

/**
 * Compares quality, latency and cost separately, and only between runs with the same degradations.
 * Reliability is compared over all runs, since degrading more often is a loss of reliability.
 */
export function compare(samples: Samples, limits: RatioLimits): Comparison[] {
  const unbroken = (runs: Sample[]) => runs.filter(({ broke }) => !broke);
  const modes = new Set(unbroken(samples.candidate).map(modeOf));
  const byMode = [...modes].sort().flatMap((mode) => {
    const inMode = (runs: Sample[]) => unbroken(runs).filter((run) => modeOf(run) === mode);
    const sides = { baseline: inMode(samples.baseline), candidate: inMode(samples.candidate) };
    return [quality(sides, samples.source), latency(sides, limits), cost(sides, limits)].map(
      (result) => ({ ...result, source: samples.source, mode }),
    );
  });
  return [...byMode, reliability(samples)];
}

/**
 * Compares the share of runs that failed, were retried or were degraded. An empty baseline counts
 * as fully reliable.
 */
export function reliability({ source, ...sides }: Samples, minZ = Z_90): Comparison {
  const after = sides.candidate.map(isUnreliable);
  const before =
    sides.baseline.length > 0 ? sides.baseline.map(isUnreliable) : after.map(() => false);
  return {
    dimension: 'reliability',
    source,
    mode: 'all',
    measure: 'share failed, retried or degraded',
    ...figuresOf(sides, (runs) => shareOf(runs, isUnreliable)),
    verdict: isMoreFrequent(after, before, minZ) ? 'regressed' : 'held',
  };
}

export function objectionsTo(comparisons: Comparison[]): Reason[] {
  return comparisons
    .filter(({ verdict }) => verdict === 'regressed')
    .map(({ dimension, source, measure, baseline, candidate }) => ({
      code: `${dimension.toUpperCase()}_REGRESSION`,
      detail: `On the ${source}, ${measure} went from ${baseline ?? 0} to ${candidate ?? 0}.`,
    }));
}

export function judgeComparisons(comparisons: Comparison[]): StageOutcome {
  const objections = objectionsTo(comparisons);
  if (objections.length > 0) return failed(objections);
  const count = (verdict: string) => comparisons.filter((row) => row.verdict === verdict).length;
  return passed(
    `No measure regressed: ${count('held')} held, and ${count('not_compared')} could not be compared.`,
  );
}

type Sides = Omit<Samples, 'source'>;
type DimensionResult = Omit<Comparison, 'source' | 'mode'>;

function quality(sides: Sides, source: Samples['source']): DimensionResult {
  const bad = (runs: Sample[]) => runs.map(({ good }) => !good);
  const minZ = source === 'suites' ? Z_90 : Z_99;
  const worse = isMoreFrequent(bad(sides.candidate), bad(sides.baseline), minZ);
  return {
    dimension: 'quality',
    measure: source === 'suites' ? 'share passed' : 'share answered',
    ...figuresOf(sides, (runs) => shareOf(runs, ({ good }) => good)),
    verdict: sides.baseline.length === 0 ? 'not_compared' : worse ? 'regressed' : 'held',
  };
}

function latency(sides: Sides, { maxLatencyRatio }: RatioLimits): DimensionResult {
  const times = (runs: Sample[]) => runs.map(({ ms }) => ms);
  const figures = figuresOf(sides, (runs) => percentile(times(runs), 50));
  const verdict = verdictByRatio(figures, maxLatencyRatio, NOTICEABLE_MS);
  return { dimension: 'latency', measure: 'median ms', ...figures, verdict };
}

function cost(sides: Sides, { maxCostRatio }: RatioLimits): DimensionResult {
  const figures = figuresOf(sides, (runs) => mean(runs.map((run) => run.cost)));
  const verdict = verdictByRatio(figures, maxCostRatio, 0);
  return { dimension: 'cost', measure: 'mean cost', ...figures, verdict };
}

/**
 * Degradations that do not count against a release, because a new model starts with no weights and
 * no vectors.
 */
const WHILE_PREPARING = /^(DENSE_INDEX_INCOMPLETE|COMPARED_BY_WORDS|\w+_NOT_READY)$/;

export function isUnreliable({ broke, degradations }: Sample): boolean {
  return broke || degradations.some((code) => !WHILE_PREPARING.test(code));
}

function isMoreFrequent(candidate: boolean[], baseline: boolean[], minZ: number): boolean {
  const gap = (shareOf(candidate, Boolean) ?? 0) - (shareOf(baseline, Boolean) ?? 0);
  return gap > MIN_DIFFERENCE && zScore(candidate, baseline) >= minZ;
}

function figuresOf({ baseline, candidate }: Sides, figure: (runs: Sample[]) => number | null) {
  return { baseline: figure(baseline), candidate: figure(candidate) };
}

/** A baseline of zero gives no ratio, as when prices are first set. */
function verdictByRatio(
  { baseline, candidate }: Pick<Comparison, 'baseline' | 'candidate'>,
  limit: number | null,
  slack: number,
): Comparison['verdict'] {
  if (candidate === 0) return 'held';
  if (!baseline || candidate === null || limit === null) return 'not_compared';
  return candidate > Math.max(baseline * limit, baseline + slack) ? 'regressed' : 'held';
}
