import type { MaskedSegment } from './masked-segment.js';
import { firstFrom, type PostedTerm } from './postings.js';
import { CHUNK, HITS, type Segment, type SegmentDocument } from './segment.js';

const COUNT_BITS = HITS.count;
const SATURATION = 0.8;
const LENGTH_BIAS = 0.5;
const DOCUMENT_SATURATION = 2;
const DOCUMENT_LENGTH_BIAS = 0.6;

/** What each combination of field bits adds to a term's count. */
const FIELD_COUNTS = Float32Array.from({ length: 16 }, (_, bits) => {
  const has = (field: number) => Number(((bits << 4) & field) !== 0);
  return (
    1.5 * has(HITS.subject) + 1.5 * has(HITS.heading) + 0.4 * has(HITS.path) + 0.8 * has(HITS.title)
  );
});

/** Scoring never yields, so all questions share this memory: allocating it cost more than scoring. */
let scratch = { scores: new Float32Array(0), best: new Float32Array(0) };

/** What one use of a term counts for in each chunk, by its length. It is 0 where a chunk is hidden. */
export function lengthFactorsOf(
  { segment, visible }: MaskedSegment,
  average: number,
): Float32Array {
  return Float32Array.from(segment.chunkIds, (_, chunk) => {
    const column = (name: number) => segment.chunks[chunk * CHUNK.width + name] ?? 0;
    if (!visible[column(CHUNK.document)]) return 0;
    return lengthFactorOf(column(CHUNK.length), average);
  });
}

export function lengthFactorOf(length: number, average: number): number {
  return 1 / (1 - LENGTH_BIAS + (LENGTH_BIAS * length) / average);
}

/**
 * The BM25F of every chunk, hidden ones too, and which chunks score at least `floor`. The scores
 * hold only until the next call.
 */
export function scoreChunks(
  { postedChunks, postedHits }: Segment,
  factors: Float32Array,
  terms: PostedTerm[],
  floor: number,
): { scores: Float32Array; reaching: number[] } {
  const { length } = factors;
  if (scratch.scores.length < length) {
    scratch = { scores: new Float32Array(length), best: new Float32Array(length) };
  }
  const { scores, best } = scratch;
  const reaching: number[] = [];
  scores.fill(0, 0, length);
  for (const { weight, forms } of terms) {
    // Of a word and its synonyms, only the one that scores best in a chunk counts there.
    const hasRivals = forms.length > 1;
    if (hasRivals) best.fill(0, 0, length);
    for (const { first, end, strength } of forms) {
      for (let at = first; at < end; at++) {
        const chunk = postedChunks[at] ?? 0;
        let gain = weight * strength * saturated(postedHits[at] ?? 0, factors[chunk] ?? 0);
        if (hasRivals) {
          const counted = best[chunk] ?? 0;
          if (gain <= counted) continue;
          best[chunk] = gain;
          gain -= counted;
        }
        const before = scores[chunk] ?? 0;
        scores[chunk] = before + gain;
        if (Math.fround(before + gain) >= floor && before < floor) reaching.push(chunk);
      }
    }
  }
  return { scores, reaching };
}

/** The BM25F of one chunk, without a walk through the postings of all the others. */
export function scoreChunk(
  { postedChunks, postedHits }: Segment,
  chunk: number,
  lengthFactor: number,
  terms: PostedTerm[],
): number {
  let score = 0;
  for (const { weight, forms } of terms) {
    let best = 0;
    for (const { first, end, strength } of forms) {
      const at = firstFrom(postedChunks, chunk, first, end);
      if (at === end || postedChunks[at] !== chunk) continue;
      best = Math.max(best, strength * saturated(postedHits[at] ?? 0, lengthFactor));
    }
    score += weight * best;
  }
  return score;
}

/** The BM25 of a document as a whole. */
export function scoreDocument(
  { postedChunks, postedHits }: Segment,
  { firstChunk, chunkCount, length }: SegmentDocument,
  terms: PostedTerm[],
  averageLength: number,
): number {
  const endChunk = firstChunk + chunkCount;
  let score = 0;
  for (const { weight, forms } of terms) {
    let count = 0;
    for (const { first, end, strength } of forms) {
      let uses = 0;
      let at = firstFrom(postedChunks, firstChunk, first, end);
      for (; at < end && (postedChunks[at] ?? 0) < endChunk; at++) {
        uses += (postedHits[at] ?? 0) & COUNT_BITS;
      }
      count += strength * strength * uses;
    }
    score += documentGain(weight, count, length, averageLength);
  }
  return score;
}

/** What one term adds to a document's BM25, where `count` is its uses in all its forms. */
export function documentGain(
  weight: number,
  count: number,
  length: number,
  averageLength: number,
): number {
  const bias = 1 - DOCUMENT_LENGTH_BIAS + (DOCUMENT_LENGTH_BIAS * length) / averageLength;
  return (weight * count) / (count + DOCUMENT_SATURATION * bias);
}

/** What a posting counts for, from 0 to 1. */
export function saturated(hits: number, lengthFactor: number): number {
  const count = (hits & COUNT_BITS) * lengthFactor + (FIELD_COUNTS[hits >> 4] ?? 0);
  return count / (count + SATURATION);
}
