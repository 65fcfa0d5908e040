import type { Concept } from '../query/query.js';
import type { Candidate } from '../ranking/candidates.js';
import type { RankedUnit, Ranking } from '../ranking/rank.js';
import type { SparseIndex } from '../sparse/sparse-index.js';
import type { Queries } from './queries.js';

/** All that the decision to answer rests on, but for what models found. */
export interface DecisionInput {
  queries: Queries;
  /** Its units are never empty. */
  ranking: Ranking;
  /** The same units by the question as it was asked, whose names no restatement can drop. */
  asAsked: Ranking;
  index: Pick<SparseIndex, 'chunkCount'>;
  /** Names that the question asks about and no readable document mentions. */
  unknownNames: string[];
}

export const TOP_UNITS = 10;

export function topUnits({ ranking }: DecisionInput): RankedUnit[] {
  return ranking.units.slice(0, TOP_UNITS);
}

/** The mean of a value over the top units, by their probability. */
export function expectedValue(
  input: DecisionInput,
  value: (candidate: Candidate, row: number) => number,
): number {
  let [sum, chance] = [0, 0];
  for (const { probability, candidate, row } of topUnits(input)) {
    sum += probability * value(candidate, row);
    chance += probability;
  }
  return sum / chance;
}

/** About the weight of a term that one chunk alone holds. */
export function logSize({ index }: DecisionInput): number {
  return Math.log(index.chunkCount + 20);
}

export function sumOf<Item>(items: Item[], value: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + value(item), 0);
}

export function weightOf(concepts: Concept[]): number {
  return sumOf(concepts, ({ weight }) => weight);
}

/** Whether a set of a query's concepts, one bit each, has the one at `bit`. */
export function hasConcept(concepts: number, bit: number): boolean {
  return ((concepts >>> bit) & 1) === 1;
}
