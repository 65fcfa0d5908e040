import type { MaskedSegment } from './masked-segment.js';
import {
  CHUNK,
  firstFrom,
  HITS,
  postingsOf,
  type Segment,
  type SegmentDocument,
} from './segment.js';
import type { SearchTerm } from './sparse-index.js';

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
    return 1 / (1 - LENGTH_BIAS + (LENGTH_BIAS * column(CHUNK.length)) / average);
  });
}

/** The BM25F of every chunk, hidden ones too. The result holds only until the next call. */
export function scoreChunks(
  segment: Segment,
  factors: Float32Array,
  terms: SearchTerm[],
): Float32Array {
  const { length } = factors;
  if (scratch.scores.length < length) {
    scratch = { scores: new Float32Array(length), best: new Float32Array(length) };
  }
  scratch.scores.fill(0, 0, length);
  for (const { weight, forms } of terms) {
    const hasRivals = forms.length > 1;
    if (hasRivals) scratch.best.fill(0, 0, length);
    for (const { id, strength } of forms)
      addForm(segment, factors, id, weight * strength, hasRivals);
  }
  return scratch.scores;
}

/** Of a word and its synonyms, only the one that scores best in a chunk counts there. */
function addForm(
  segment: Segment,
  factors: Float32Array,
  id: number,
  weight: number,
  hasRivals: boolean,
): void {
  const { postedChunks, postedHits } = segment;
  const { scores, best } = scratch;
  const { first, end } = postingsOf(segment, id);
  for (let at = first; at < end; at++) {
    const chunk = postedChunks[at] ?? 0;
    let gain = weight * saturated(postedHits[at] ?? 0, factors[chunk] ?? 0);
    if (hasRivals) {
      const before = best[chunk] ?? 0;
      if (gain <= before) continue;
      best[chunk] = gain;
      gain -= before;
    }
    scores[chunk] = (scores[chunk] ?? 0) + gain;
  }
}

/** The BM25F of some chunks of a segment, without a walk through the postings of all the others. */
export function scoreFewChunks(
  segment: Segment,
  factors: Float32Array,
  chunks: number[],
  terms: SearchTerm[],
): number[] {
  const { postedChunks, postedHits } = segment;
  const scores = chunks.map(() => 0);
  for (const { weight, forms } of terms) {
    const lists = listsOf(segment, forms);
    chunks.forEach((chunk, place) => {
      let best = 0;
      for (const { first, end, strength } of lists) {
        const at = firstFrom(postedChunks, chunk, first, end);
        if (at === end || postedChunks[at] !== chunk) continue;
        best = Math.max(best, strength * saturated(postedHits[at] ?? 0, factors[chunk] ?? 0));
      }
      scores[place] = (scores[place] ?? 0) + weight * best;
    });
  }
  return scores;
}

/** The BM25 of some documents of a segment, each as a whole. */
export function scoreDocuments(
  segment: Segment,
  documents: SegmentDocument[],
  terms: SearchTerm[],
  averageLength: number,
): number[] {
  const scores = documents.map(() => 0);
  for (const { weight, forms } of terms) {
    const lists = listsOf(segment, forms);
    documents.forEach((document, at) => {
      let count = 0;
      for (const { first, end, strength } of lists) {
        count += strength * strength * usesIn(segment, document, first, end);
      }
      const bias =
        1 - DOCUMENT_LENGTH_BIAS + (DOCUMENT_LENGTH_BIAS * document.length) / averageLength;
      scores[at] = (scores[at] ?? 0) + (weight * count) / (count + DOCUMENT_SATURATION * bias);
    });
  }
  return scores;
}

function saturated(hits: number, lengthFactor: number): number {
  const count = (hits & COUNT_BITS) * lengthFactor + (FIELD_COUNTS[hits >> 4] ?? 0);
  return count / (count + SATURATION);
}

function listsOf(segment: Segment, forms: SearchTerm['forms']) {
  return forms.map(({ id, strength }) => {
    const { first, end } = postingsOf(segment, id);
    return { first, end, strength };
  });
}

function usesIn(
  { postedChunks, postedHits }: Segment,
  { firstChunk, chunkCount }: SegmentDocument,
  first: number,
  end: number,
): number {
  let uses = 0;
  for (let at = firstFrom(postedChunks, firstChunk, first, end); at < end; at++) {
    if ((postedChunks[at] ?? 0) >= firstChunk + chunkCount) break;
    uses += (postedHits[at] ?? 0) & COUNT_BITS;
  }
  return uses;
}
