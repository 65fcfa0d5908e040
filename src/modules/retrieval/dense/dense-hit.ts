export interface DenseHit {
  chunkId: string;
  /** The cosine, from -1 to 1. */
  similarity: number;
}

/** For models whose cosines are all high. */
const VERY_CLOSE = { leastSimilarity: 0.8, mostDistanceRatio: 1 / 3 };
/** For models that put unrelated texts near zero, and related ones far below one. */
const FAR_AHEAD = { leastSimilarity: 0.55, leastLead: 0.4 };

/**
 * The best hit, if the next is much further off. Every model has its own range
 * of cosines, so closeness alone shows nothing.
 */
export function standout([best, next]: DenseHit[]): DenseHit | null {
  if (!best || !next) return null;
  // The margin keeps rounding from deciding between two hits that are both all but exact.
  const isVeryClose =
    best.similarity >= VERY_CLOSE.leastSimilarity &&
    1 - best.similarity + 0.01 < VERY_CLOSE.mostDistanceRatio * (1 - next.similarity);
  const isFarAhead =
    best.similarity >= FAR_AHEAD.leastSimilarity &&
    best.similarity - next.similarity >= FAR_AHEAD.leastLead;
  return isVeryClose || isFarAhead ? best : null;
}

/** Keeps `best` sorted and at most `limit` long. Ties go by id, so that no scan order shows. */
export function keepNearest(best: DenseHit[], hit: DenseHit, limit: number): void {
  const ahead = ({ similarity, chunkId }: DenseHit) =>
    similarity > hit.similarity || (similarity === hit.similarity && chunkId < hit.chunkId);
  best.splice(best.findLastIndex(ahead) + 1, 0, hit);
  if (best.length > limit) best.pop();
}
