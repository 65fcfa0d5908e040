import { Injectable } from '@nestjs/common';
import type { MaskedSegment } from '../sparse/masked-segment.js';
import type { Segment } from '../sparse/segment.js';
import { SegmentVectors } from './segment-vectors.js';
import { StoredVectors } from './stored-vectors.js';

const DOCUMENTS_PER_READ = 100;

export interface Cached {
  vectors: SegmentVectors;
  /** The latest read, which the next one follows, so that runs do not read the same rows at once. */
  reading: Promise<void>;
  /** Whether a run has already waited in vain for the embedder. */
  waitedFor: boolean;
}

/** Vectors live and die with the segment of the sparse index that they belong to. */
@Injectable()
export class VectorCache {
  private readonly segments = new WeakMap<Segment, Map<string, Cached>>();

  constructor(private readonly stored: StoredVectors) {}

  of(segment: Segment, space: string, dimensions: number): Cached {
    const spaces = this.segments.get(segment) ?? new Map<string, Cached>();
    this.segments.set(segment, spaces);
    let cached = spaces.get(space);
    if (cached?.vectors.dimensions !== dimensions) {
      const vectors = new SegmentVectors(segment, dimensions);
      spaces.set(space, (cached = { vectors, reading: Promise.resolve(), waitedFor: false }));
    }
    return cached;
  }

  /** Reads what has been stored since for visible documents. Resolves to the chunks still lacking. */
  async fill(cached: Cached, space: string, visible: MaskedSegment['visible']): Promise<number> {
    const { vectors } = cached;
    const read = async () => {
      const lacking = vectors.lacking(visible);
      for (let start = 0; start < lacking.length; start += DOCUMENTS_PER_READ) {
        const batch = lacking.slice(start, start + DOCUMENTS_PER_READ);
        const versions = batch.map(([, { documentVersion }]) => documentVersion);
        const found = await this.stored.ofDocuments(space, versions);
        for (const [at, { documentVersion }] of batch) {
          vectors.put(at, found.get(documentVersion) ?? []);
        }
      }
    };
    await (cached.reading = cached.reading.then(read, read));
    return vectors.lacking(visible).reduce((sum, [, { chunkCount }]) => sum + chunkCount, 0);
  }
}
