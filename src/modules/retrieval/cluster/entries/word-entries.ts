import type { StoredDocument } from '../../../corpus/index.js';
import { lengthFactorOf, saturated } from '../../sparse/bm25f.js';
import { buildSegment } from '../../sparse/build-segment.js';
import { CHUNK, HITS } from '../../sparse/segment.js';
import type { TermStatistics } from '../../sparse/sparse-index.js';
import { entryOf, type Stamp } from './index-layout.js';
import { encodeChunk, encodeDocument } from './payloads.js';

/**
 * In terms. The true average depends on what the caller may read, so the cluster only draws up a
 * shortlist with this one, and the worker scores that exactly.
 */
const ASSUMED_AVERAGE_LENGTH = 100;

export interface DocumentEntries {
  number: number;
  entries: string[];
  /** In terms. */
  length: number;
}

export type Figure = keyof TermStatistics;

/** The chunks that have a term's mark for a figure are as many as that figure. */
export function markOf(figure: Figure, id: number): string {
  return `${figure.charAt(0)}${id}`;
}

/** One entry for each chunk, and one for the document as a whole. */
export function wordEntriesOf(document: StoredDocument, stamp: Stamp): DocumentEntries {
  const uses = new Map<number, number>();
  let length = 0;
  const entries = document.chunks.map((chunk) => {
    const segment = buildSegment([{ ...document, chunks: [chunk] }]);
    const ownLength = segment.chunks[CHUNK.length] ?? 0;
    const factor = lengthFactorOf(ownLength, ASSUMED_AVERAGE_LENGTH);
    const terms = new Map<string, number>();
    const marks: string[] = [];
    segment.vocabulary.forEach((id, at) => {
      const hits = segment.postedHits[at] ?? 0;
      // A feature keeps about three digits, and must be above 0.
      terms.set(markOf('chunks', id), Math.ceil(1000 * saturated(hits, factor)));
      if (!uses.has(id)) marks.push(markOf('documents', id));
      if ((hits & HITS.count) > 1) marks.push(markOf('repeated', id));
      if (hits & (HITS.subject | HITS.heading)) marks.push(markOf('labelled', id));
      uses.set(id, (uses.get(id) ?? 0) + (hits & HITS.count));
    });
    length += ownLength;
    return entryOf(stamp, chunk.chunkId, {
      terms: Object.fromEntries(terms),
      marks: marks.join(' '),
      payload: encodeChunk(segment),
    });
  });
  const payload = encodeDocument(document, { length, chunkCount: entries.length }, uses);
  entries.push(entryOf(stamp, document.documentVersion, { payload }));
  return { number: stamp.number, entries, length };
}
