import { setTimeout as sleep } from 'node:timers/promises';
import type { DocumentMask } from './document-mask.js';

/** How long a question waits for the cluster to catch up, which is ample for a small change. */
export const CATCH_UP_MS = 5000;

/** While more chunks than this await their vectors, the cluster may trail by a share of what it holds. */
const LONG_EMBEDDING = 500;
const TRAILING_SHARE = 0.05;

type Progress = Pick<DocumentMask, 'chunks' | 'due' | 'unavailable'>;

/**
 * Makes the test of whether the cluster is behind, for the masks of one wait. A scope that is being
 * embedded always has new vectors, so there the cluster need only reach what Postgres had at first.
 */
export function lagTest(): (mask: Progress) => boolean {
  let goal = Infinity;
  return ({ chunks, due, unavailable }) => {
    if (unavailable === 0) return due > 0;
    goal = Math.min(goal, chunks + due);
    return chunks < goal && due > (unavailable > LONG_EMBEDDING ? TRAILING_SHARE * chunks : 0);
  };
}

/** A short wait ends promptly, and a long one costs little. */
export function pauseAfter(waitedMs: number, signal: AbortSignal): Promise<void> {
  return sleep(Math.min(20 + waitedMs / 8, 2000), undefined, { signal });
}
