import type { Stage } from '../pipeline/stage.js';
import type { Query } from '../query/query.js';
import type { Hit, SparseIndex } from '../sparse/sparse-index.js';
import { softmax } from './arithmetic.js';
import { type AnalysedQuery, analyseQuery } from './analysed-query.js';
import { type Candidate, candidatesOf } from './candidates.js';
import { Matcher } from './matcher.js';
import { scoreCandidates } from './score-candidates.js';
import type { Weights } from './weights.js';

export interface RankedUnit {
  candidate: Candidate;
  /** Its row of `Ranking.features`. */
  row: number;
  /** The chance that it is the answer, if one of the candidates is. */
  probability: number;
}

export interface Ranking {
  query: Query;
  analysed: AnalysedQuery;
  /** How much of the query, from 0 to 1, the words of any one unit cover. */
  cover: number;
  hits: Hit[];
  /** Best first. */
  units: RankedUnit[];
  /** What the units have in common with the query's words. */
  features: Float32Array;
  /** The later stages that have moved the probabilities. */
  stages: Stage[];
}

/** Ranking the units of more chunks than this measured no better. */
export const FIRST_STAGE_CHUNKS = 20;

/** Ranks every unit of some chunks by the words that it shares with a query. */
export function rankHits(query: Query, hits: Hit[], index: SparseIndex, weights: Weights): Ranking {
  const { concepts, missing } = query;
  const candidates = candidatesOf(hits, new Matcher(concepts));
  const analysed = analyseQuery(query, candidates, index);
  const { features, scores } = scoreCandidates(candidates, analysed, weights.words);
  const probabilities = softmax(scores);
  const units = candidates
    .map((candidate, row) => ({ candidate, row, probability: probabilities[row] ?? 0 }))
    .sort((one, other) => other.probability - one.probability);
  const cover = (analysed.bestCover * concepts.length) / (concepts.length + missing.length || 1);
  return { query, analysed, cover, hits, units, features, stages: [] };
}
