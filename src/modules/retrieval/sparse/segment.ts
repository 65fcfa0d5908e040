import type { DocumentRef } from '../../corpus/index.js';

/** Columns of `Segment.chunks`. */
export const CHUNK = {
  document: 0,
  length: 1,
  section: 2,
  firstUnit: 3,
  endUnit: 4,
  start: 5,
  end: 6,
  title: 7,
  heading: 8,
  path: 9,
  width: 10,
} as const;

/** Columns of `Segment.units`. */
export const UNIT = {
  start: 0,
  end: 1,
  kind: 2,
  traits: 3,
  block: 4,
  position: 5,
  terms: 6,
  subject: 7,
  lead: 8,
  width: 9,
} as const;

/** A posting's `hits` holds the term's count in the chunk's text, below one bit for each field. */
export const HITS = { count: 15, subject: 16, heading: 32, path: 64, title: 128 } as const;

export interface SegmentDocument extends DocumentRef {
  firstChunk: number;
  chunkCount: number;
  /** In terms. */
  length: number;
}

/**
 * An immutable index of some documents, in typed arrays, so that it moves between threads without
 * a copy and costs the garbage collector nothing.
 */
export interface Segment {
  documents: SegmentDocument[];
  chunkIds: string[];
  chunks: Int32Array;
  units: Int32Array;
  /** Runs of term ids, each after its length. A column that holds terms is an offset into this. */
  runs: Int32Array;
  /** Distinct term ids, ascending. Term `i` has the postings from `offsets[i]` to `offsets[i + 1]`. */
  vocabulary: Int32Array;
  offsets: Int32Array;
  postedChunks: Int32Array;
  postedHits: Uint8Array;
}

const NO_TERMS = new Int32Array(0);

export function runAt(runs: Int32Array, offset = 0): Int32Array {
  if (offset === 0) return NO_TERMS;
  return runs.subarray(offset + 1, offset + 1 + (runs[offset] ?? 0));
}

/** The half-open range of a term's postings, which is empty if the segment lacks the term. */
export function postingsOf(
  { vocabulary, offsets }: Segment,
  id: number,
): { first: number; end: number } {
  const at = firstFrom(vocabulary, id, 0, vocabulary.length);
  const first = offsets[at] ?? 0;
  return { first, end: vocabulary[at] === id ? (offsets[at + 1] ?? 0) : first };
}

/** Where the first value of at least `least` is, in an ascending stretch of `values`. */
export function firstFrom(values: Int32Array, least: number, start: number, end: number): number {
  let low = start;
  let high = end;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((values[middle] ?? 0) < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function documentOf({ chunks, documents }: Segment, chunk: number): SegmentDocument {
  const document = documents[chunks[chunk * CHUNK.width + CHUNK.document] ?? -1];
  if (!document) throw new RangeError(`The segment has no chunk ${chunk}`);
  return document;
}

export function arraysOf(segment: Segment): ArrayBufferView[] {
  return Object.values(segment).filter((value) => ArrayBuffer.isView(value));
}

/** Roughly, in memory. */
export function bytesOf(segment: Segment): number {
  const names = 80 * segment.chunkIds.length + 300 * segment.documents.length;
  return arraysOf(segment).reduce((sum, { byteLength }) => sum + byteLength, names);
}
