import { type CosineSpread, inSteps, rounded, spreadFrom } from '../../dense/cosine-spread.js';
import { type DenseHit, keepNearest } from '../../dense/dense-hit.js';
import { NEAREST } from '../../dense/dense-lists.js';
import { dot, lengthOf } from '../../dense/vectors.js';

/** By chunk id. */
export type ChunkVectors = Map<string, { vector: Int8Array; length: number }>;

export function cosinesTo(query: Int8Array, vectors: ChunkVectors): Record<string, number> {
  const cosines: Record<string, number> = {};
  eachCosine(query, vectors, (cosine, chunkId) => (cosines[chunkId] = rounded(cosine)));
  return cosines;
}

export function nearestAmong(chunkIds: string[], cosines: Record<string, number>): DenseHit[] {
  const nearest: DenseHit[] = [];
  for (const chunkId of chunkIds) {
    const similarity = cosines[chunkId];
    if (similarity !== undefined) keepNearest(nearest, { chunkId, similarity }, NEAREST);
  }
  return nearest;
}

export function spreadOf(query: Int8Array, sample: ChunkVectors): CosineSpread {
  let [count, sum, squares] = [0, 0, 0];
  eachCosine(query, sample, (cosine) => {
    count++;
    sum += inSteps(cosine);
    squares += inSteps(cosine) ** 2;
  });
  return spreadFrom(count, sum, squares);
}

/** A vector of another width came from another model under the same name, and is ignored. */
function eachCosine(
  query: Int8Array,
  vectors: ChunkVectors,
  visit: (cosine: number, chunkId: string) => void,
): void {
  const queryLength = lengthOf(query);
  vectors.forEach(({ vector, length }, chunkId) => {
    if (vector.length === query.length) visit(dot(query, vector) / (length * queryLength), chunkId);
  });
}
