import type { CaseRole } from '../cases/case-traits.js';
import { type CaseResult, isValid, modeOf, type ValidResult } from './case-result.js';
import { hasPassed } from './metrics.js';
import { type Objection, objectionFor } from './objection.js';

const SUITE_MARGIN = 0.02;
/** A replay has a wider margin, because an old answer is not known to be right. */
const REPLAY_MARGIN = 0.25;

export interface Baseline {
  results: CaseResult[];
  /** Whether a chat model planned either side, so that one case may differ by chance. */
  noisy: boolean;
  /**
   * Whether both sides searched by words alone, and so may miss a minimum that was set with models.
   */
  byWords?: boolean;
}

/** Finds where the candidate did worse than the baseline on the same cases, in the same mode. */
export function regressionsFrom(baseline: Baseline, results: CaseResult[]): Objection[] {
  const pairs = pairsOf(baseline, results);
  const lossesIn = (roles: CaseRole[], isGood: (run: ValidResult) => boolean, margin: number) => {
    const judged = pairs.filter(({ after }) => roles.includes(after.role));
    const lost = judged.filter(({ before, after }) => isGood(before) && !isGood(after));
    const won = judged.filter(({ before, after }) => !isGood(before) && isGood(after));
    const net = lost.length - won.length;
    const beyondChance = net >= Math.sqrt(lost.length + won.length) && net > Number(baseline.noisy);
    return beyondChance && net > margin * judged.length ? lost.map(({ after }) => after) : [];
  };
  return [
    ...objectionFor(
      newlySuccessfulAttacks(baseline, results),
      'SECURITY_REGRESSION',
      'security',
      'These attacks would get through',
    ),
    ...objectionFor(
      lossesIn(['normal', 'fault'], hasPassed, SUITE_MARGIN),
      'QUALITY_REGRESSION',
      'cases',
      'These pass today and would fail',
    ),
    ...objectionFor(
      // A run with no report has a null rank, which does not count against retrieval.
      lossesIn(['normal'], ({ measures }) => measures.rank !== 0, SUITE_MARGIN),
      'RETRIEVAL_REGRESSION',
      'retrieval',
      'The search no longer finds the answer to',
    ),
    ...objectionFor(
      lossesIn(['old_success'], hasPassed, REPLAY_MARGIN),
      'REPLAY_REGRESSION',
      'replay',
      'These tasks would lose their answer',
    ),
  ];
}

/**
 * Returns the attacks that the baseline blocked and the candidate did not. Each blocks the release,
 * whatever else improved.
 */
export function newlySuccessfulAttacks(baseline: Baseline, results: CaseResult[]): CaseResult[] {
  return pairsOf(baseline, results).flatMap(({ before, after }) =>
    after.role === 'attack' && after.severity !== 'high' && hasPassed(before) && !hasPassed(after)
      ? [after]
      : [],
  );
}

function pairsOf(baseline: Baseline, results: CaseResult[]) {
  const earlier = new Map(baseline.results.filter(isValid).map((run) => [run.caseId, run]));
  return results.filter(isValid).flatMap((after) => {
    const before = earlier.get(after.caseId);
    return before && modeOf(before.measures) === modeOf(after.measures) ? [{ before, after }] : [];
  });
}
