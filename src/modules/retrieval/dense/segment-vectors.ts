import { yieldIfDue } from '../../../common/time-slice.js';
import type { MaskedSegment } from '../sparse/masked-segment.js';
import type { Segment, SegmentDocument } from '../sparse/segment.js';
import { BLOCK_ROWS, ByteMatrix } from './byte-matrix.js';
import { lengthOf } from './vectors.js';

const ROWS_BY_CHUNK_ID = new WeakMap<Segment, Map<string, number>>();

/** One byte for each dimension, and four for the norm. */
export const bytesOfVectors = ({ chunkIds }: Segment, dimensions: number): number =>
  chunkIds.length * (dimensions + 4);

/** The vectors of one segment, in the order of its chunks, so that the segment's mask applies to them. */
export class SegmentVectors {
  private readonly matrix: ByteMatrix;
  /** The Euclidean norm of each row, or 0 for a chunk whose vector has not been loaded. */
  private readonly norms: Float32Array;
  private readonly incomplete: Set<number>;

  constructor(
    readonly segment: Segment,
    readonly dimensions: number,
  ) {
    this.matrix = new ByteMatrix(segment.chunkIds.length, dimensions);
    this.norms = new Float32Array(segment.chunkIds.length);
    this.incomplete = new Set(
      segment.documents.flatMap(({ chunkCount }, at) => (chunkCount > 0 ? [at] : [])),
    );
  }

  /** The visible documents that lack a vector, each with its index in the segment. */
  incompleteDocuments(visible: MaskedSegment['visible']): [number, SegmentDocument][] {
    return [...this.incomplete].flatMap((at) => {
      const document = this.segment.documents[at];
      return document && visible[at] ? [[at, document] as [number, SegmentDocument]] : [];
    });
  }

  /** A vector of another width came from another model under the same name, and is ignored. */
  put(at: number, stored: { position: number; vector: Int8Array }[]): void {
    const { firstChunk = 0, chunkCount = 0 } = this.segment.documents[at] ?? {};
    const fitting = stored.filter(({ vector }) => vector.length === this.dimensions);
    for (const { position, vector } of fitting) {
      this.matrix.rows.set(vector, (firstChunk + position) * this.dimensions);
      this.norms[firstChunk + position] = lengthOf(vector);
    }
    if (fitting.length === chunkCount) this.incomplete.delete(at);
  }

  /** -1 for a chunk of another segment. */
  rowOf(chunkId: string): number {
    const { segment } = this;
    const rows =
      ROWS_BY_CHUNK_ID.get(segment) ?? new Map(segment.chunkIds.map((id, row) => [id, row]));
    ROWS_BY_CHUNK_ID.set(segment, rows);
    return rows.get(chunkId) ?? -1;
  }

  /** One cosine for each row, with NaN for a chunk that has no vector. A hidden chunk is never scored. */
  async cosines(query: Int8Array, visible: MaskedSegment['visible']): Promise<Float32Array> {
    const cosines = new Float32Array(this.norms.length).fill(NaN);
    this.matrix.setQuery(query);
    const queryNorm = lengthOf(query);
    for (const { start, end } of visibleRows(this.segment, visible)) {
      for (let first = start; first < end; first += BLOCK_ROWS) {
        const block = this.matrix.multiply(first, Math.min(BLOCK_ROWS, end - first));
        this.normalise(block, first, queryNorm, cosines);
      }
    }
    await yieldIfDue();
    return cosines;
  }

  private normalise(products: Int32Array, first: number, queryNorm: number, into: Float32Array) {
    const { norms } = this;
    for (let at = 0; at < products.length; at++) {
      const norm = norms[first + at];
      if (norm) into[first + at] = (products[at] as number) / (norm * queryNorm);
    }
  }
}

/** The rows of visible documents, with neighbours merged into one range. */
function visibleRows({ documents }: Segment, visible: MaskedSegment['visible']) {
  const ranges: { start: number; end: number }[] = [];
  documents.forEach(({ firstChunk, chunkCount }, at) => {
    if (!visible[at]) return;
    const last = ranges.at(-1);
    if (last?.end === firstChunk) last.end += chunkCount;
    else ranges.push({ start: firstChunk, end: firstChunk + chunkCount });
  });
  return ranges;
}
