import type { Concept, Query } from '../query/query.js';
import type { Candidate } from './candidates.js';
import type { Asked } from './features.js';
import type { RankedUnit } from './rank.js';

export interface Outcome {
  query: Query;
  asked: Asked;
  /** Best first, and never empty. */
  units: [RankedUnit, ...RankedUnit[]];
  chunkCount: number;
}

const LEADING_UNITS = 10;

/** What tells a question that the documents answer from one that they do not. */
export const SIGNALS = {
  bias: () => 1,
  cover: (o) => knownShare(o) * expected(o, ({ chunk }) => o.asked.share(chunk.loose)),
  strength: (o) => Math.log1p(Math.max(...leading(o).map(scoreOfChunk)) / logSize(o)),
  unknownName: ({ query }) => Number(query.missing.some(({ isName }) => isName)),
  // The larger a corpus is, the more it means that it lacks a word.
  unknownWords: (o) => (Math.min(2, o.query.missing.filter(isWord).length) * logSize(o)) / 10,
  asksHow: ({ query }) => query.cues.how | query.cues.which,
  oneDocument: ({ units }) => {
    const { document } = units[0].candidate.chunk.hit;
    return chanceOf(units.filter(({ candidate }) => candidate.chunk.hit.document === document));
  },
  label: (o) =>
    expected(o, ({ subject, chunk }) =>
      Math.max(subject.precision, chunk.heading.precision, chunk.title.precision),
    ),
} satisfies Record<string, (outcome: Outcome) => number>;

export type SignalName = keyof typeof SIGNALS;
export const SIGNAL_NAMES = Object.keys(SIGNALS) as SignalName[];

export function signalsOf(outcome: Outcome): number[] {
  return Object.values(SIGNALS).map((signal) => signal(outcome));
}

function leading({ units }: Outcome): RankedUnit[] {
  return units.slice(0, LEADING_UNITS);
}

/** The mean of a value over the leading units, by their probability. */
function expected(outcome: Outcome, value: (candidate: Candidate) => number): number {
  const units = leading(outcome);
  const total = units.reduce((sum, each) => sum + each.probability * value(each.candidate), 0);
  return total / chanceOf(units);
}

function chanceOf(units: RankedUnit[]): number {
  return units.reduce((sum, { probability }) => sum + probability, 0);
}

function scoreOfChunk({ candidate }: RankedUnit): number {
  return candidate.chunk.hit.score;
}

/** About the weight of a term that one chunk alone holds. */
function logSize({ chunkCount }: Outcome): number {
  return Math.log(chunkCount + 20);
}

/** The share of the question that the corpus holds at all. */
function knownShare({ query }: Outcome): number {
  const weightOf = (concepts: Concept[]) => concepts.reduce((sum, { weight }) => sum + weight, 0);
  return weightOf(query.concepts) / (weightOf(query.concepts) + weightOf(query.missing));
}

function isWord({ kind }: Concept): boolean {
  return !['filler', 'straddle', 'joined', 'character'].includes(kind);
}
