import type { Concept, Query } from '../query/query.js';
import type { Asked } from './asked.js';
import type { Candidate } from './candidates.js';
import type { RankedUnit } from './rank.js';

export interface Outcome {
  query: Query;
  asked: Asked;
  /** Best first, and never empty. */
  units: RankedUnit[];
  chunkCount: number;
}

const LEADING_UNITS = 10;
const QUOTED_UNITS = 4;
/** The `logSize` of a corpus of some hundreds of chunks. */
const USUAL_LOG_SIZE = 6.4;

/** What tells a question that the documents answer from one that they do not. */
const SIGNALS = {
  bias: () => 1,
  cover: (o) => knownShare(o) * expected(o, ({ loose }) => o.asked.weight.of(loose)),
  chunkCover: (o) => knownShare(o) * expected(o, ({ chunk }) => o.asked.weight.of(chunk.loose)),
  documentScore: (o) => Math.log1p(expected(o, (c) => c.chunk.hit.documentScore) / logSize(o)),
  // In a large corpus, some chunk scores well by luck.
  luck: (o) => {
    const best = Math.max(...leading(o).map(({ candidate }) => candidate.chunk.hit.score));
    return (Math.log1p(best / logSize(o)) * (logSize(o) - USUAL_LOG_SIZE)) / 8;
  },
  unmatched: (o) => {
    const missing = weightOf(o.query.missing);
    return expected(o, (candidate) =>
      Math.log1p((missing + weightOf(unmatchedIn(o, candidate))) / logSize(o)),
    );
  },
  ownWords: (o) =>
    isPersonal(o) &&
    expected(o, (candidate) =>
      Math.log1p(sumOf(unmatchedIn(o, candidate), ({ necessity }) => -Math.log(1 - necessity))),
    ),
  unknownName: ({ query }) => Number(query.missing.some(({ isName }) => isName)),
  // The larger a corpus is, the more it means that it lacks a word.
  unknownWords: (o) =>
    (isPersonal(o) * Math.min(2, o.query.missing.filter(isWord).length) * logSize(o)) / 10,
  // A question in the manual's own terms should match it fully.
  technical: ({ query: { concepts, missing } }) =>
    sumOf([...concepts, ...missing], ({ necessity }) => necessity) /
    (concepts.length + missing.length),
  label: (o) =>
    expected(o, ({ subject, chunk }) =>
      Math.max(subject.precision, chunk.heading.precision, chunk.title.precision),
    ),
  clearWinner: ({ units }) => chanceOf(units.slice(0, QUOTED_UNITS)),
  scattered: ({ units }) =>
    new Set(units.map(({ candidate }) => candidate.chunk.hit.document)).size / LEADING_UNITS,
  otherTopic: (o) =>
    expected(o, ({ chunk }) => o.asked.related.strongestIn(chunk.hit, chunk.hit.title)),
} satisfies Record<string, (outcome: Outcome) => number>;

export const SIGNAL_NAMES = Object.keys(SIGNALS);
const IN_ORDER = Object.values(SIGNALS);

export function signalsOf(outcome: Outcome): number[] {
  return IN_ORDER.map((signal) => signal(outcome));
}

function isPersonal({ query }: Outcome): number {
  return Number(query.cues.has('personal'));
}

function leading({ units }: Outcome): RankedUnit[] {
  return units.slice(0, LEADING_UNITS);
}

/** The mean of a value over the leading units, by their probability. */
function expected(outcome: Outcome, value: (candidate: Candidate) => number): number {
  let [sum, chance] = [0, 0];
  for (const { probability, candidate } of leading(outcome)) {
    sum += probability * value(candidate);
    chance += probability;
  }
  return sum / chance;
}

/** About the weight of a term that one chunk alone holds. */
function logSize({ chunkCount }: Outcome): number {
  return Math.log(chunkCount + 20);
}

/** The share of the question that the corpus holds at all. */
function knownShare({ query }: Outcome): number {
  return weightOf(query.concepts) / (weightOf(query.concepts) + weightOf(query.missing));
}

function unmatchedIn({ query }: Outcome, { chunk }: Candidate): Concept[] {
  return query.concepts.filter((_, bit) => !((chunk.loose >>> bit) & 1));
}

function isWord({ kind }: Concept): boolean {
  return kind !== 'filler' && kind !== 'straddle' && kind !== 'character';
}

function chanceOf(units: RankedUnit[]): number {
  return sumOf(units, ({ probability }) => probability);
}

function weightOf(concepts: Concept[]): number {
  return sumOf(concepts, ({ weight }) => weight);
}

function sumOf<Item>(items: Item[], value: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + value(item), 0);
}
