import { dot, softmax } from '../ranking/arithmetic.js';
import type { RankedUnit, Ranking } from '../ranking/rank.js';

/** What a stage weighed, kept for `search --explain` and for training. */
export interface Stage {
  names: string[];
  weights: number[];
  /** The features of each unit that it looked at, by the unit's row. */
  features: Map<number, number[]>;
}

/** Redistributes the probability of the units that the stage scored, by the stage's weights. */
export function rerankByStage(ranking: Ranking, stage: Stage): Ranking {
  const seen = ranking.units.filter(({ row }) => stage.features.has(row));
  const unseen = ranking.units.filter(({ row }) => !stage.features.has(row));
  const share = 1 - unseen.reduce((sum, { probability }) => sum + probability, 0);
  const chances = softmax(seen.map(({ row }) => dot(stage.weights, stage.features.get(row) ?? [])));
  const units = seen.map((unit, at) => ({ ...unit, probability: share * (chances[at] ?? 0) }));
  return {
    ...ranking,
    units: [...units, ...unseen].sort(byProbability),
    stages: [...ranking.stages, stage],
  };
}

function byProbability(one: RankedUnit, other: RankedUnit): number {
  return other.probability - one.probability || one.row - other.row;
}

/**
 * The fewest first items that leave less than `tailProbability` to all the others, but at least
 * `min` and at most `max` of them.
 */
export function adaptiveTopK<Item extends { probability: number }>(
  items: Item[],
  { min, max, tailProbability }: { min: number; max: number; tailProbability: number },
): Item[] {
  let left = items.reduce((sum, { probability }) => sum + probability, 0);
  const enough = items.findIndex(({ probability }) => (left -= probability) < tailProbability) + 1;
  return items.slice(0, Math.min(max, Math.max(min, enough || max)));
}
