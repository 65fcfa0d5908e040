import type { DenseHit } from '../dense/dense-hit.js';

/**
 * All that models added to one search, so that it can be made again without them. It holds ids
 * and figures, and no text. A model that failed has null, and one that the release lacks nothing.
 */
export interface ModelReplies {
  nearest?: { hits: DenseHit[]; complete: boolean } | 'too-large' | null;
  /** Chunk ids, best first. */
  reranked?: string[] | null;
}
