import { HAN } from '../analysis/analyser.js';
import type { Reranking } from './rerank-stage.js';
import type { DenseSimilarity } from './dense-similarity.js';
import { expectedValue, topUnits, logSize, type DecisionInput } from './decision-input.js';
import { chunkCover, isPersonal, longness, unmatched } from './word-signals.js';

export interface ModelResult {
  /** Of the first query. */
  meaning: DenseSimilarity;
  reranking: Reranking;
  /** Of the first query and the units that were embedded, by row. */
  cosines: Map<number, number>;
  /** Whether the models are those that the weights were fitted to. */
  areDefaults: boolean;
}

type Signal = (input: DecisionInput, found: ModelResult) => number;

/** A scorer's log-odds say little more beyond this, and some scorers go far beyond. */
const RELEVANCE_RANGE = 6;
/** What the default embedders give a passage that is neither clearly right nor clearly wrong. */
const USUAL_COSINE = { multilingual: 0.72, english: 0.5 };
const COSINE_SCALE = 10;

/** These mean the same whichever embedder or scorer gave them, and are 0 without one. */
export const ANY_MODEL_SIGNALS = {
  hasMeaning: (_, { meaning }) => Number(meaning.isKnown),
  standardScore: (o, { meaning }) =>
    expectedValue(o, ({ chunk }) => meaning.standardScore(chunk.hit.chunkId) ?? 0) / logSize(o),
  closeness: (o, { meaning }) =>
    expectedValue(o, ({ chunk }) => meaning.closeness(chunk.hit.chunkId)),
  hasRelevance: (_, { reranking }) => Number(reranking.role !== null),
  relevance,
  bestRelevance: (_, { reranking }) =>
    reranking.role ? squashed(Math.max(...reranking.relevance.values())) : 0,

  // Across languages words cannot match, and that says nothing against an answer.
  isAcross,
  coverAcross: (o, found) => isAcross(o, found) * chunkCover(o),
  unmatchedAcross: (o, found) => isAcross(o, found) * unmatched(o),
  relevanceAcross: (o, found) => isAcross(o, found) * relevance(o, found),
  personalRelevance: (o, found) => isPersonal(o) * relevance(o, found),
  relevanceIfLong: (o, found) => longness(o) * relevance(o, found),
} satisfies Record<string, Signal>;

/** These rest on the ranges that the default models' cosines and scores have. */
export const DEFAULT_MODEL_SIGNALS = {
  cosine: (o, found) => cosineBy('multilingual', o, found),
  englishCosine: (o, found) => cosineBy('english', o, found),
  unitCosine,
  personalUnitCosine: (o, found) => isPersonal(o) * unitCosine(o, found),
  isEnglishScorer: (_, { reranking }) => Number(reranking.role === 'english'),
  englishRelevance: (o, found) => (found.reranking.role === 'english' ? relevance(o, found) : 0),
} satisfies Record<string, Signal>;

function squashed(logOdds: number): number {
  return Math.tanh(logOdds / RELEVANCE_RANGE);
}

/** A chunk that was not worth reranking counts as the worst of those that were. */
function relevance(input: DecisionInput, { reranking }: ModelResult): number {
  if (!reranking.role) return 0;
  const worst = Math.min(...reranking.relevance.values());
  return expectedValue(input, ({ chunk }) =>
    squashed(reranking.relevance.get(chunk.hit.chunkId) ?? worst),
  );
}

function unitCosine(input: DecisionInput, { cosines }: ModelResult): number {
  const usual = USUAL_COSINE.multilingual;
  return COSINE_SCALE * (expectedValue(input, (_, row) => cosines.get(row) ?? usual) - usual);
}

function cosineBy(
  role: keyof typeof USUAL_COSINE,
  input: DecisionInput,
  { meaning }: ModelResult,
): number {
  const usual = USUAL_COSINE[role];
  const cosine = expectedValue(
    input,
    ({ chunk }) => meaning.cosine(role, chunk.hit.chunkId) ?? usual,
  );
  return COSINE_SCALE * (cosine - usual);
}

/** Whether one of the first query and the best chunk is in Chinese, and the other is not. */
function isAcross(input: DecisionInput, { reranking }: ModelResult): number {
  const hit = topUnits(input)[0]?.candidate.chunk.hit;
  const document = hit && reranking.documents.get(hit.chunkId);
  if (!document) return 0;
  const isChinese = HAN.test(document.title + document.text.slice(hit.start, hit.end));
  return Number(isChinese !== HAN.test(input.queries.texts[0]));
}
