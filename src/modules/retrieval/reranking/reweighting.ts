import type { DenseHit } from '../dense/dense-hit.js';
import { DEFAULT_MIN_CONFIDENCE } from '../ranking/model.js';
import { packEvidence } from '../ranking/pack-evidence.js';
import type { RankedUnit, Ranking } from '../ranking/rank.js';

const LIKELY = Math.max(0.5, DEFAULT_MIN_CONFIDENCE);

const chunkOf = ({ candidate }: RankedUnit) => candidate.chunk.hit.chunkId;

export function ruleBasedOrder(ranking: Ranking): string[] {
  return packEvidence(ranking, Infinity).chunks.map(({ hit }) => hit.chunkId);
}

/** A reranker's order settles close calls between units, and cannot overturn a clear one. */
export function withOrder(ranking: Ranking, chunkOrder: string[]): Ranking {
  const places = new Map(chunkOrder.map((chunkId, place) => [chunkId, place]));
  return reweighted(ranking, (chunkId) => 1 / (1 + (places.get(chunkId) ?? places.size)));
}

/**
 * Where words find no likely answer and meaning singles out one chunk, the answer is sought there.
 * A name that no document mentions still means no answer: a model cannot tell ERR-9999 from ERR-1042.
 */
export function withStandout(ranking: Ranking, hit: DenseHit | null): Ranking {
  const { confidence, query, units } = ranking;
  if (!hit || confidence >= LIKELY || query.missing.some(({ isName }) => isName)) return ranking;
  if (!units.some((unit) => chunkOf(unit) === hit.chunkId)) return ranking;
  const narrowed = reweighted(ranking, (chunkId) => Number(chunkId === hit.chunkId));
  return { ...narrowed, confidence: Math.min(1, hit.similarity) };
}

function reweighted(ranking: Ranking, weightOf: (chunkId: string) => number): Ranking {
  const mass = (unit: RankedUnit) => unit.probability * weightOf(chunkOf(unit));
  const total = ranking.units.reduce((sum, unit) => sum + mass(unit), 0) || 1;
  const units = ranking.units.map((unit) => ({ ...unit, probability: mass(unit) / total }));
  return { ...ranking, units: units.sort((one, other) => other.probability - one.probability) };
}
