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
  /** Where in `vocabulary` each stretch of ids starts. */
  buckets: Int32Array;
  postedChunks: Int32Array;
  postedHits: Uint8Array;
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
