import { type Query, readQuery } from '../query/query.js';
import type { Hit, SparseIndex } from '../sparse/sparse-index.js';
import { dot, logistic, softmax } from './arithmetic.js';
import { askedOf } from './asked.js';
import { type Candidate, candidatesOf } from './candidates.js';
import { signalsOf } from './confidence.js';
import { Matcher } from './matcher.js';
import { MODEL } from './model.js';
import { scoreCandidates } from './score-candidates.js';

export interface RankedUnit {
  candidate: Candidate;
  /** Its row of `Ranking.features`. */
  row: number;
  score: number;
  /** The chance that it is the answer, if one of the candidates is. */
  probability: number;
}

export interface Ranking {
  query: Query;
  hits: Hit[];
  /** Best first. */
  units: RankedUnit[];
  features: Float32Array;
  signals: number[];
  confidence: number;
}

/** Ranking the units of more chunks than this measured no better. */
const FIRST_STAGE_CHUNKS = 20;

/** Finds chunks by BM25F, ranks every unit in them, and says how likely an answer is among them. */
export function rank(
  question: string,
  index: SparseIndex,
  alsoChunkIds: string[] = [],
  model = MODEL,
): Ranking {
  const query = readQuery(question, index, model.terms);
  const hits = index.search(query.concepts, FIRST_STAGE_CHUNKS, alsoChunkIds);
  const candidates = candidatesOf(hits, new Matcher(query.concepts));
  const asked = askedOf(query, candidates, index);
  const { features, scores } = scoreCandidates(candidates, asked, model.ranker);
  const probabilities = softmax(scores);
  const units = candidates
    .map((candidate, row) => ({
      candidate,
      row,
      score: scores[row] ?? 0,
      probability: probabilities[row] ?? 0,
    }))
    .sort((one, other) => other.score - one.score);

  if (units.length === 0 || query.concepts.length === 0) {
    return { query, hits, units, features, signals: [], confidence: 0 };
  }
  const signals = signalsOf({ query, asked, units, chunkCount: index.chunkCount });
  const confidence = logistic(dot(model.confidence, signals));
  return { query, hits, units, features, signals, confidence };
}
