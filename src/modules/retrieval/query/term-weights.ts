import { termId } from '../analysis/term-id.js';
import type { SparseIndex, TermStatistics } from '../sparse/sparse-index.js';
import type { ConceptKind, Mention } from './mentions.js';
import { EVERYDAY_WORDS, SPOKEN_CHARACTERS } from './everyday-words.js';
import type { Rewording } from './thesaurus.js';

/** A term of a question, with what the corpus and the thesaurus say of it. */
export interface Usage extends Mention, Omit<Rewording, 'alternatives'> {
  statistics: TermStatistics;
  /** How many chunks hold the commonest of its synonyms. */
  synonymChunks: number;
}

interface Setting {
  index: SparseIndex;
  /** How many terms the question has. */
  length: number;
}

type TermFeature = (usage: Usage, setting: Setting) => number | boolean;

/** Counting as if the corpus had these further chunks keeps rarity meaningful in a tiny one. */
const PRIOR_CHUNKS = 20;

/** Terms that overlap others of the same question count for less. */
const DISCOUNTS: Partial<Record<ConceptKind, number>> = {
  form: 0.25,
  capitals: 0.25,
  grammar: 0.4,
  character: 0.45,
  joined: 0.6,
  lone: 0.7,
  straddle: 0.7,
  filler: 0.7,
  measure: 0.5,
};
const NECESSITY_POWER = 0.7;

const shareOf = (count: number, { statistics }: Usage) => (count + 0.3) / (statistics.chunks + 2);
const isPair = ({ term }: Usage) => /^\p{sc=Han}{2}$/u.test(term);

/** What tells a word that the answer will hold from one that only the asker uses. */
const TERM_FEATURES = {
  bias: () => 1,
  filler: ({ kind }) => kind === 'filler',
  number: ({ kind }) => kind === 'number',
  identifier: ({ kind }) => kind === 'identifier',
  part: ({ kind }) => kind === 'part',
  form: ({ kind }) => kind === 'form',
  capitals: ({ kind }) => kind === 'capitals',
  joined: ({ kind }) => kind === 'joined',
  character: ({ kind }) => kind === 'character',
  measure: ({ kind }) => kind === 'measure',
  lone: ({ kind }) => kind === 'lone',
  pair: ({ kind }) => kind === 'pair',
  straddle: ({ kind }) => kind === 'straddle',
  grammar: ({ kind }) => kind === 'grammar',
  name: ({ isName }) => isName,

  rarity: ({ statistics }, { index }) => rarityOf(statistics.chunks, index) / 5,
  seldom: ({ statistics, isName }) => (isName ? 0 : 1 / Math.sqrt(1 + statistics.chunks)),
  repeated: (usage) => Math.sqrt(shareOf(usage.statistics.repeated, usage)),
  labelled: (usage) => Math.sqrt(shareOf(usage.statistics.labelled, usage)),
  scattered: ({ statistics }, { index }) =>
    (statistics.documents + 1) / (Math.min(statistics.chunks, index.documentCount) + 2),
  cohesion: (usage, { index }) => (isPair(usage) ? cohesionOf(usage, index) : 0),

  spoken: ({ term, isName }) =>
    !isName && (EVERYDAY_WORDS.has(term) || SPOKEN_CHARACTERS.test(term)),
  everyday: ({ isEveryday }) => isEveryday,
  idiom: ({ inIdiom }) => inIdiom,
  hasSynonyms: ({ synonymChunks }) => synonymChunks > 0,
  outnumbered: ({ synonymChunks, statistics }) =>
    Math.log1p(synonymChunks / (statistics.chunks + 1)) / 3,

  questionLength: (_, { length }) => Math.log(length) / 2,
  place: ({ before, after }) => before.length / (before.length + after.length + 1),
  last: ({ after }) => after.length <= 1,
  inPreamble: ({ after }) => /[.,。] ?\S.{3}/.test(after),
  inCondition: ({ before }) =>
    /\b(?:without|instead|rather|so|when|if|unless|while)\b[^,.]*$/.test(before),
  afterArticle: ({ before }) => /\b(?:an?|the|my|our|each|every|this) $/.test(before),
  afterAsker: ({ before }) => /\b(?:i|we|you|to) $/.test(before),
  afterWhich: ({ before }) => /\b(?:what|which|how|many) $/.test(before),
} satisfies Record<string, TermFeature>;

export const TERM_FEATURE_NAMES = Object.keys(TERM_FEATURES);
const IN_ORDER: TermFeature[] = Object.values(TERM_FEATURES);

export function termFeaturesOf(usage: Usage, setting: Setting): number[] {
  return IN_ORDER.map((feature) => Number(feature(usage, setting)));
}

export function weightOf(kind: ConceptKind, necessity: number, rarity: number): number {
  return (DISCOUNTS[kind] ?? 1) * necessity ** NECESSITY_POWER * rarity;
}

export function rarityOf(chunks: number, index: SparseIndex): number {
  return Math.log((index.chunkCount + PRIOR_CHUNKS + 1) / (chunks + 0.5));
}

/** Two characters that seldom occur apart are a word, whatever a dictionary says. */
function cohesionOf({ term, statistics }: Usage, index: SparseIndex): number {
  const apart = Array.from(term, (each) => index.chunksWith(termId(each)) || Infinity);
  return Math.sqrt(statistics.chunks / (1 + Math.min(...apart)));
}
