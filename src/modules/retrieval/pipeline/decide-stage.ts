import { dot, logistic } from '../ranking/arithmetic.js';
import type { Weights } from '../ranking/weights.js';
import { ANY_MODEL_SIGNALS, DEFAULT_MODEL_SIGNALS, type ModelResult } from './model-signals.js';
import { unknownNamesIn } from './names.js';
import type { DecisionInput } from './decision-input.js';
import type { Queries } from './queries.js';
import { WORD_SIGNALS } from './word-signals.js';

/** The inputs of each confidence model. Each list starts with the one before. */
export const SIGNAL_NAMES = {
  confidenceByWords: Object.keys(WORD_SIGNALS),
  confidenceByAnyModels: Object.keys({ ...WORD_SIGNALS, ...ANY_MODEL_SIGNALS }),
  confidenceByDefaultModels: Object.keys({
    ...WORD_SIGNALS,
    ...ANY_MODEL_SIGNALS,
    ...DEFAULT_MODEL_SIGNALS,
  }),
};

/** Enough to answer, and low enough to read as a closest match. */
const CONFIDENCE_IF_SINGLED_OUT = 0.45;

const OF_WORDS = Object.values(WORD_SIGNALS);
const OF_MODELS = Object.values({ ...ANY_MODEL_SIGNALS, ...DEFAULT_MODEL_SIGNALS });

export interface Decision {
  /** The chance, from 0 to 1, that the best units answer the question. */
  confidence: number;
  /** In the order of `SIGNAL_NAMES`. Empty where nothing was found. */
  signals: number[];
  unknownNames: string[];
}

/** Weighs what every stage found into one calibrated confidence. */
export function decide(
  { byModels, ...ranked }: Omit<DecisionInput, 'unknownNames'> & { byModels: ModelResult | null },
  weights: Weights,
): Decision {
  const unknownNames = unknownNamesIn(ranked.asAsked.query, ranked.queries.asked);
  const input: DecisionInput = { ...ranked, unknownNames };
  const { units, query } = input.ranking;
  const hasMatch = query.concepts.length > 0 || byModels?.meaning.isKnown;
  if (units.length === 0 || !hasMatch) return { confidence: 0, signals: [], unknownNames };
  const signals = [
    ...OF_WORDS.map((signal) => signal(input)),
    ...(byModels ? OF_MODELS.map((signal) => signal(input, byModels)) : []),
  ];
  const fitted = logistic(dot(weights[confidenceModelFor(byModels)], signals));
  const isSingledOut = byModels && unknownNames.length === 0 && singlesOut(input, byModels);
  const confidence = Math.max(fitted, isSingledOut ? CONFIDENCE_IF_SINGLED_OUT : 0);
  const ceiling = dropsName(input) ? confidenceAsAsked(input, weights) : 1;
  return { confidence: Math.min(confidence, ceiling), signals, unknownNames };
}

/**
 * Another embedder may be far stronger than those that the weights were fitted to, and point at one
 * chunk that shares no word with the question. Unless a scorer objects, that is worth showing.
 */
function singlesOut(
  { ranking }: DecisionInput,
  { areDefaults, meaning, reranking }: ModelResult,
): boolean {
  const chunkId = ranking.units[0]?.candidate.chunk.hit.chunkId ?? '';
  return !areDefaults && meaning.standsOut(chunkId) && (reranking.relevance.get(chunkId) ?? 0) >= 0;
}

/** A rewrite that leaves out what the documents lack matches them well, but asks something else. */
function dropsName({ queries, unknownNames }: DecisionInput): boolean {
  const rewrite = queries.texts[0].normalize('NFKC').toLowerCase();
  return (
    queries.restatedBy === 'rewrite' &&
    unknownNames.some((name) => !rewrite.includes(name.toLowerCase()))
  );
}

function confidenceAsAsked(
  { queries: { asked }, asAsked, index }: DecisionInput,
  weights: Weights,
): number {
  const queries: Queries = { texts: [asked], asked, restatedBy: null };
  return decide({ queries, ranking: asAsked, asAsked, index, byModels: null }, weights).confidence;
}

function confidenceModelFor(found: ModelResult | null): keyof typeof SIGNAL_NAMES {
  if (!found) return 'confidenceByWords';
  const allTookPart = found.areDefaults && found.reranking.role !== null && found.cosines.size > 0;
  return allTookPart ? 'confidenceByDefaultModels' : 'confidenceByAnyModels';
}
