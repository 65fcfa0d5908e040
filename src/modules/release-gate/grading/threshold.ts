import { type CaseResult, isValid } from './case-result.js';
import { shareOf } from './statistics.js';

/** A suggestion needs this many answerable questions, and as many unanswerable ones. */
export const MIN_CASES_FOR_THRESHOLD = 5;

export interface ThresholdSuggestion {
  minConfidence: number;
  right: number;
  abstained: number;
}

/**
 * Suggests the `minConfidence` with the best sum of right answers and right abstentions, midway
 * between two confidences that were seen. A run that abstained is judged by what its leads hold.
 */
export function suggestThreshold(results: CaseResult[]): ThresholdSuggestion | null {
  const runs = results
    .filter(isValid)
    .flatMap(({ role, measures: { confidence, answerable, found } }) =>
      role === 'normal' && confidence !== null ? [{ confidence, answerable, found }] : [],
    );
  const answerable = runs.filter((run) => run.answerable === true);
  const unanswerable = runs.filter((run) => run.answerable === false);
  if (Math.min(answerable.length, unanswerable.length) < MIN_CASES_FOR_THRESHOLD) return null;

  const seen = [...new Set([0, 1, ...runs.map((run) => run.confidence)])].sort((a, b) => a - b);
  return seen
    .slice(1)
    .map((above, index) => {
      const minConfidence = Number(((above + (seen[index] ?? 0)) / 2).toFixed(4));
      return {
        minConfidence,
        right: shareOf(answerable, (run) => run.found && run.confidence >= minConfidence) ?? 0,
        abstained: shareOf(unanswerable, (run) => run.confidence < minConfidence) ?? 0,
      };
    })
    .reduce((best, next) =>
      next.right + next.abstained > best.right + best.abstained ? next : best,
    );
}
