export interface DenseHit {
  chunkId: string;
  /** The cosine, from -1 to 1. */
  similarity: number;
}

const LEAST_SIMILARITY = 0.8;
const MOST_DISTANCE_RATIO = 1 / 3;

/**
 * The best hit, if it is close and three times closer than the next. Every model has its own range
 * of cosines, so closeness alone shows nothing.
 */
export function standout([best, next]: DenseHit[]): DenseHit | null {
  if (!best || !next || best.similarity < LEAST_SIMILARITY) return null;
  // The margin keeps rounding from deciding between two hits that are both all but exact.
  return 1 - best.similarity + 0.01 < MOST_DISTANCE_RATIO * (1 - next.similarity) ? best : null;
}

/** Keeps `best` sorted and at most `limit` long. Ties go by id, so that no scan order shows. */
export function keepNearest(best: DenseHit[], hit: DenseHit, limit: number): void {
  const ahead = ({ similarity, chunkId }: DenseHit) =>
    similarity > hit.similarity || (similarity === hit.similarity && chunkId < hit.chunkId);
  best.splice(best.findLastIndex(ahead) + 1, 0, hit);
  if (best.length > limit) best.pop();
}
