import type { DocumentRef, Span } from '../../corpus/index.js';
import type { Unit } from '../analysis/units.js';

export interface TermStatistics {
  /** How many chunks hold the term, in their text or above it. */
  chunks: number;
  documents: number;
  /** How many of those chunks hold it more than once. */
  repeated: number;
  /** How many have it in their term or their own heading. */
  labelled: number;
}

/** One thing that a question asks for. A chunk scores by the best of its forms. */
export interface SearchTerm {
  weight: number;
  forms: { id: number; strength: number }[];
}

/** Some term ids in `Hit.runs`: the offset of their count, which they follow. */
export type TermsOffset = number;

export interface IndexedUnit extends Unit {
  traits: number;
  terms: TermsOffset;
  subject: TermsOffset;
  lead: TermsOffset;
}

export interface Hit extends Span {
  chunkId: string;
  document: DocumentRef;
  /** The chunk's place in its document, from 0. */
  position: number;
  section: number;
  /** BM25F of the chunk. */
  score: number;
  /** BM25 of its whole document. */
  documentScore: number;
  /** Shared with other hits, since a view for each run would cost more than matching it. */
  runs: Int32Array;
  title: TermsOffset;
  heading: TermsOffset;
  /** The headings above its own. */
  path: TermsOffset;
  units: IndexedUnit[];
}

/** The words of a `SearchIndex`, as a step of `read` sees them. */
export interface SparseIndex {
  readonly chunkCount: number;
  readonly documentCount: number;
  statistics(id: number): TermStatistics;
  /** The first of those figures, which a cluster gives for a quarter of the work. */
  chunksWith(id: number): number;
  /** Those of many unlikely terms that some chunk holds, in the order given. */
  heldAmong(ids: number[]): number[];
  /** The best `limit` chunks, best first, and then any readable ones of `alsoChunkIds`. */
  search(terms: SearchTerm[], limit: number, alsoChunkIds?: string[]): Hit[];
}
