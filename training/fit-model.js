import { labelledRankings, outcomesOf } from './examples.js';
import { fitConfidence } from './fit-confidence.js';
import { fitRanker } from './fit-ranker.js';
import { fitTerms } from './fit-terms.js';
import { smallCorporaOf } from './small-corpora.js';

const UNTRAINED = { terms: [], ranker: [], confidence: [], threshold: 0 };

/** Starts from nothing, so the weights that are in use have no bearing on the result. */
export function fitModel(sets) {
  const first = sets.flatMap((set) => labelledRankings(set, UNTRAINED));
  const withTerms = { ...UNTRAINED, terms: fitTerms(first, fitRanker(first)) };
  const ranker = fitRanker(sets.flatMap((set) => labelledRankings(set, withTerms)));
  const model = { ...withTerms, ranker };
  // A near-miss question matches as well as any, and would only teach it to doubt good matches.
  const asked = sets
    .filter(({ questions }) => !questions.some(({ kind }) => kind === 'adversarial'))
    .map((set) => ({
      stress: set.stress,
      outcomes: outcomesOf(set, model),
      smallOutcomes: smallCorporaOf(set).flatMap((small) => outcomesOf(small, model)),
    }));
  return { ...model, ...fitConfidence(asked) };
}
