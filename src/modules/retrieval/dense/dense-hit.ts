export interface DenseHit {
  chunkId: string;
  /** The cosine, from -1 to 1. */
  similarity: number;
}

/** Keeps `best` sorted and at most `limit` long. Ties are broken by id, so the order of the scan has no effect. */
export function keepNearest(best: DenseHit[], hit: DenseHit, limit: number): void {
  const ahead = ({ similarity, chunkId }: DenseHit) =>
    similarity > hit.similarity || (similarity === hit.similarity && chunkId < hit.chunkId);
  best.splice(best.findLastIndex(ahead) + 1, 0, hit);
  if (best.length > limit) best.pop();
}
