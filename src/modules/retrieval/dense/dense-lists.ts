import type { Segment } from '../sparse/segment.js';
import { type CosineSpread, inSteps, rounded, spreadFrom, STEPS } from './cosine-spread.js';
import { type DenseHit, keepNearest } from './dense-hit.js';
import type { EmbedderRole } from './embedding-space.js';
import type { SegmentVectors } from './segment-vectors.js';

export const NEAREST = 30;

/** One query's vector from one embedder, and the vectors to compare it with. */
export interface DenseScan {
  role: EmbedderRole;
  /** The query's index in the request. */
  query: number;
  vector: Int8Array;
  /** `visible` has 1 for each document that the caller may read and the embedder covers. */
  parts: { vectors: SegmentVectors; visible: Uint8Array }[];
  /** Whether every visible chunk has its vector. */
  complete: boolean;
}

/**
 * What a scan found. It holds ids and figures and no text, so a run's trace may keep it. Its spread
 * is over all visible chunks that have a vector.
 */
export interface DenseList extends CosineSpread, Pick<DenseScan, 'role' | 'query' | 'complete'> {
  /** Best first. */
  nearest: DenseHit[];
  /** By chunk id, for the hits of every list and the chunks asked for, where they have a vector. */
  similarities: Record<string, number>;
}

/** Runs each scan. A scan with no visible vector gives no list. */
export async function denseLists(
  scans: DenseScan[],
  alsoChunkIds: Iterable<string> = [],
): Promise<DenseList[]> {
  const scanned = [];
  const locations: Locations = new Map();
  for (const scan of scans) {
    const scored: ScoredSegment[] = [];
    for (const { vectors, visible } of scan.parts) {
      scored.push({ vectors, cosines: await vectors.cosines(scan.vector, visible) });
    }
    scanned.push({ scan, scored, ...summarise(scored, locations) });
  }
  const hits = scanned.flatMap(({ nearest }) => nearest.map(({ chunkId }) => chunkId));
  const wanted = new Set([...hits, ...alsoChunkIds]);
  return scanned
    .filter(({ nearest }) => nearest.length > 0)
    .map(({ scan: { role, query, complete }, scored, ...summary }) => ({
      role,
      query,
      complete,
      ...summary,
      similarities: lookUp(scored, wanted, locations),
    }));
}

interface ScoredSegment {
  vectors: SegmentVectors;
  cosines: Float32Array;
}

/** Where chunks have been found so far, which spares a search of every segment for each id. */
type Locations = Map<string, { segment: Segment; row: number }>;

function summarise(
  scored: ScoredSegment[],
  locations: Locations,
): CosineSpread & { nearest: DenseHit[] } {
  const nearest: DenseHit[] = [];
  let count = 0;
  let sum = 0;
  let squares = 0;
  let threshold = -STEPS;
  for (const { vectors, cosines } of scored) {
    const { segment } = vectors;
    for (let row = 0; row < cosines.length; row++) {
      const cosine = cosines[row] as number;
      if (Number.isNaN(cosine)) continue;
      const steps = inSteps(cosine) | 0;
      count++;
      sum += steps;
      squares += steps * steps;
      if (steps < threshold) continue;
      const chunkId = segment.chunkIds[row] ?? '';
      locations.set(chunkId, { segment, row });
      keepNearest(nearest, { chunkId, similarity: steps / STEPS }, NEAREST);
      threshold = inSteps(nearest[NEAREST - 1]?.similarity ?? -1);
    }
  }
  return { nearest, ...spreadFrom(count, sum, squares) };
}

function lookUp(
  scored: ScoredSegment[],
  chunkIds: Set<string>,
  locations: Locations,
): Record<string, number> {
  const found: Record<string, number> = {};
  for (const chunkId of chunkIds) {
    const location = locations.get(chunkId);
    const known = scored.find(({ vectors }) => vectors.segment === location?.segment);
    for (const { vectors, cosines } of known ? [known] : scored) {
      const row = location && known ? location.row : vectors.rowOf(chunkId);
      const cosine = cosines[row] ?? NaN;
      if (Number.isNaN(cosine)) continue;
      found[chunkId] = rounded(cosine);
      locations.set(chunkId, { segment: vectors.segment, row });
      break;
    }
  }
  return found;
}
