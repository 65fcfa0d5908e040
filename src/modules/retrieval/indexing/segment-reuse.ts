import type { DocumentRef } from '../../corpus/index.js';
import { type MaskedSegment, maskSegment, visibleDocuments } from '../sparse/masked-segment.js';
import type { Segment } from '../sparse/segment.js';

/** Segments with fewer chunks than this are merged as they pile up. Larger ones are left alone. */
const SETTLED_CHUNKS = 1000;

/**
 * Which segments of an earlier corpus version serve a new one, and what is left to index. Like a
 * binary counter, it merges a small segment only once as much again has come after it.
 */
export function reuseSegments(
  earlier: Segment[],
  members: DocumentRef[],
): { kept: MaskedSegment[]; unindexed: DocumentRef[] } {
  const unclaimed = new Set(members.map(({ documentVersion }) => documentVersion));
  const parts = earlier
    .map((segment) => maskSegment(segment, (each) => unclaimed.delete(each.documentVersion)))
    .sort((one, other) => visibleDocuments(one).length - visibleDocuments(other).length);

  const kept: MaskedSegment[] = [];
  for (const part of parts) {
    const documents = visibleDocuments(part);
    const chunks = documents.reduce((sum, { chunkCount }) => sum + chunkCount, 0);
    const isMostlyDead = documents.length === 0 || 2 * chunks < part.segment.chunkIds.length;
    const isOutgrown = chunks < SETTLED_CHUNKS && documents.length <= unclaimed.size;
    if (isMostlyDead || isOutgrown)
      for (const each of documents) unclaimed.add(each.documentVersion);
    else kept.push(part);
  }
  return {
    kept,
    unindexed: members.filter(({ documentVersion }) => unclaimed.has(documentVersion)),
  };
}
