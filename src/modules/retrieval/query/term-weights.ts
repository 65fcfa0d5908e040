import type { TermStatistics } from '../sparse/sparse-index.js';
import type { Mention } from './concepts.js';

export const TERM_WEIGHTS = {
  word: 1,
  filler: 0.35,
  number: 0.8,
  identifier: 1,
  part: 0.6,
  joined: 0.5,
  character: 0.4,
  pair: 0.9,
  straddle: 0.4,
  name: 0.2,
  repeated: 0.5,
  labelled: 0.3,
  rarityPower: 1,
  synonym: 0.55,
};

/** A word that a corpus repeats and puts in headings is a topic; one that it drops in passing is not. */
export function importanceOf(mention: Mention, statistics: TermStatistics, rarity: number): number {
  const share = (count: number) => (count + 0.3) / (statistics.chunks + 2);
  const topicality =
    TERM_WEIGHTS.name * Number(mention.isName) +
    TERM_WEIGHTS.repeated * share(statistics.repeated) +
    TERM_WEIGHTS.labelled * share(statistics.labelled);
  return TERM_WEIGHTS[mention.kind] * rarity ** TERM_WEIGHTS.rarityPower * Math.exp(topicality);
}
