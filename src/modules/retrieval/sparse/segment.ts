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

export function runAt(runs: Int32Array, offset = 0): Int32Array {
  return runs.subarray(offset + 1, offset + 1 + (runs[offset] ?? 0));
}

/** The half-open range of a term's postings, which is empty if the segment lacks the term. */
export function postingsOf({ vocabulary, offsets }: Segment, id: number): [number, number] {
  let low = 0;
  let high = vocabulary.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((vocabulary[middle] ?? 0) < id) low = middle + 1;
    else high = middle;
  }
  return vocabulary[low] === id ? [offsets[low] ?? 0, offsets[low + 1] ?? 0] : [0, 0];
}

export function arraysOf(segment: Segment): ArrayBufferView[] {
  return Object.values(segment).filter((value) => ArrayBuffer.isView(value));
}

/** Roughly, in memory. */
export function bytesOf(segment: Segment): number {
  const names = 80 * segment.chunkIds.length + 300 * segment.documents.length;
  return arraysOf(segment).reduce((sum, { byteLength }) => sum + byteLength, names);
}
