import { type Query, readQuery } from '../query/query.js';
import type { Hit, SparseIndex } from '../sparse/sparse-index.js';
import { type Candidate, candidatesOf } from './candidates.js';
import { signalsOf } from './confidence.js';
import { askedOf, featureMatrix } from './features.js';
import { Matcher } from './matcher.js';
import { dot, logistic, MODEL, softmax } from './model.js';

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

export const FIRST_STAGE = { chunks: 30 };

/** Finds chunks by BM25F, ranks every unit in them, and says how likely an answer is among them. */
export function rank(
  question: string,
  index: SparseIndex,
  alsoChunkIds: string[] = [],
  model = MODEL,
): Ranking {
  const query = readQuery(question, index);
  const hits = index.search(query.concepts, FIRST_STAGE.chunks, alsoChunkIds);
  const matcher = new Matcher(query.concepts);
  const candidates = candidatesOf(hits, matcher);
  const asked = askedOf(query, matcher, candidates);
  const features = featureMatrix(candidates, asked);

  const scores = candidates.map((_, row) => dot(model.ranker, features, row * model.ranker.length));
  const probabilities = softmax(scores);
  const units = candidates
    .map((candidate, row) => ({
      candidate,
      row,
      score: scores[row] ?? 0,
      probability: probabilities[row] ?? 0,
    }))
    .sort((one, other) => other.score - one.score);

  const [best, ...rest] = units;
  if (!best || query.concepts.length === 0) {
    return { query, hits, units, features, signals: [], confidence: 0 };
  }
  const signals = signalsOf({ query, asked, units: [best, ...rest], chunkCount: index.chunkCount });
  const confidence = logistic(dot(model.confidence, signals));
  return { query, hits, units, features, signals, confidence };
}
