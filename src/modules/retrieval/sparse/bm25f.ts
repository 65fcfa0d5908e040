import { CHUNK, HITS, postingsOf } from './segment.js';
import type { MaskedSegment } from './masked-segment.js';
import type { SearchTerm } from './sparse-index.js';

export const BM25 = {
  saturation: 0.8,
  lengthBias: 0.5,
  subject: 1.5,
  heading: 1.5,
  path: 0.4,
  title: 0.8,
  documentSaturation: 2,
  documentLengthBias: 0.6,
  documentShare: 0.25,
};

export interface AverageLengths {
  chunk: number;
  document: number;
}

export interface SegmentScores {
  chunks: Float32Array;
  documents: Float32Array;
}

/** Scores every visible chunk by BM25F, and every visible document by BM25, in one pass a form. */
export function scoreSegment(
  { segment, visible }: MaskedSegment,
  terms: SearchTerm[],
  average: AverageLengths,
): SegmentScores {
  const { chunks: table, postedChunks, postedHits } = segment;
  const chunks = new Float32Array(segment.chunkIds.length);
  const documents = new Float32Array(segment.documents.length);
  const best = new Float32Array(chunks.length);
  const counts = new Float32Array(documents.length);
  const fieldCounts = fieldCountTable();
  const { saturation, lengthBias } = BM25;

  for (const { weight, forms } of terms) {
    best.fill(0);
    counts.fill(0);
    for (const { id, strength } of forms) {
      const [first, end] = postingsOf(segment, id);
      for (let at = first; at < end; at++) {
        const chunk = postedChunks[at] ?? 0;
        const document = table[chunk * CHUNK.width + CHUNK.document] ?? 0;
        if (!visible[document]) continue;
        const hits = postedHits[at] ?? 0;
        const length = (table[chunk * CHUNK.width + CHUNK.length] ?? 0) / average.chunk;
        const inText = hits & HITS.count;
        const count =
          inText / (1 - lengthBias + lengthBias * length) + (fieldCounts[hits >> 4] ?? 0);
        const gain = (weight * strength * count) / (count + saturation) - (best[chunk] ?? 0);
        if (gain > 0) {
          chunks[chunk] = (chunks[chunk] ?? 0) + gain;
          best[chunk] = (best[chunk] ?? 0) + gain;
        }
        counts[document] = (counts[document] ?? 0) + strength * strength * inText;
      }
    }
    segment.documents.forEach(({ length }, document) => {
      const count = counts[document] ?? 0;
      if (count === 0) return;
      const bias = BM25.documentLengthBias;
      const norm = BM25.documentSaturation * (1 - bias + (bias * length) / average.document);
      documents[document] = (documents[document] ?? 0) + (weight * count) / (count + norm);
    });
  }
  return { chunks, documents };
}

/** What each combination of field bits adds to a term's count. */
function fieldCountTable(): Float64Array {
  const counts = new Float64Array(16);
  for (let bits = 0; bits < 16; bits++) {
    const hits = bits << 4;
    counts[bits] =
      (hits & HITS.subject ? BM25.subject : 0) +
      (hits & HITS.heading ? BM25.heading : 0) +
      (hits & HITS.path ? BM25.path : 0) +
      (hits & HITS.title ? BM25.title : 0);
  }
  return counts;
}
