import type { Concept, Query } from '../query/query.js';
import type { Asked } from './features.js';
import type { RankedUnit } from './rank.js';

export interface Outcome {
  query: Query;
  asked: Asked;
  /** Best first, and never empty. */
  units: [RankedUnit, ...RankedUnit[]];
  chunkCount: number;
}

const weightOf = (concepts: Concept[]) => concepts.reduce((sum, { weight }) => sum + weight, 0);

/** The share of the question that the corpus holds at all. */
const known = ({ query }: Outcome) =>
  weightOf(query.concepts) / (weightOf(query.concepts) + weightOf(query.missing));

export const SIGNALS = {
  bias: () => 1,
  unknownName: ({ query }) => (query.missing.some(({ isName }) => isName) ? 1 : 0),
  cover: (outcome) => {
    const { own, context } = outcome.units[0].candidate;
    return known(outcome) * outcome.asked.share(own.exact | context);
  },
} satisfies Record<string, (outcome: Outcome) => number>;

export type SignalName = keyof typeof SIGNALS;
export const SIGNAL_NAMES = Object.keys(SIGNALS) as SignalName[];

export function signalsOf(outcome: Outcome): number[] {
  return Object.values(SIGNALS).map((signal) => signal(outcome));
}
