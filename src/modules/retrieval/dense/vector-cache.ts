import { Injectable, Logger } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { MaskedSegment } from '../sparse/masked-segment.js';
import type { Segment } from '../sparse/segment.js';
import { DenseSettings } from './dense.settings.js';
import { bytesOfVectors, SegmentVectors } from './segment-vectors.js';
import { StoredVectors } from './stored-vectors.js';

const DOCUMENTS_PER_READ = 100;
const MEGABYTE = 2 ** 20;
/** Well within the number of `ByteMatrix` objects that a process has addresses for. */
const MAX_ENTRIES = 4096;

export interface CacheEntry {
  vectors: SegmentVectors;
  /** Each read from Postgres waits for this one, so that two runs do not fetch the same rows. */
  lastRead: Promise<void>;
  /** Whether a run has timed out waiting for these vectors. Later runs then do not wait. */
  waitedFor: boolean;
  key: LruKey;
}

/** Refers weakly to a segment's entries, so that the LRU list keeps no segment in memory. */
interface LruKey {
  spaces: WeakRef<Map<string, CacheEntry>>;
  space: string;
}

/** Vectors leave memory with their segment of the sparse index, or sooner when room is needed. */
@Injectable()
export class VectorCache {
  private readonly segments = new WeakMap<Segment, Map<string, CacheEntry>>();
  private readonly logger = new Logger(VectorCache.name);
  private readonly lru: LRUCache<LruKey, true>;
  private readonly warnings = new Set<string>();

  constructor(
    private readonly stored: StoredVectors,
    settings: DenseSettings,
  ) {
    this.lru = new LRUCache({
      max: MAX_ENTRIES,
      maxSize: settings.vectorCacheMb * MEGABYTE,
      dispose: (_, { spaces, space }) => spaces.deref()?.delete(space),
    });
  }

  /**
   * `widths` has the dimensions of each embedder. If their vectors did not all fit, every question
   * would evict some and read them from Postgres again.
   */
  hasRoomFor(parts: MaskedSegment[], widths: number[]): boolean {
    if (parts.length * widths.length > MAX_ENTRIES) {
      this.warnOnce('A search by meaning has too many scopes and segments. Use OpenSearch.');
      return false;
    }
    const bytes = parts
      .flatMap(({ segment }) => widths.map((width) => bytesOfVectors(segment, width)))
      .reduce((sum, size) => sum + size, 0);
    if (bytes <= this.lru.maxSize) return true;
    const needed = Math.ceil(bytes / MEGABYTE);
    this.warnOnce(`A search by meaning needs FOOTNOTE_VECTOR_CACHE_MB to be ${needed} or more.`);
    return false;
  }

  /** Nothing, if the system refuses the memory. */
  entryFor(segment: Segment, space: string, dimensions: number): CacheEntry | undefined {
    const spaces = this.segments.get(segment) ?? new Map<string, CacheEntry>();
    this.segments.set(segment, spaces);
    const known = spaces.get(space);
    if (known?.vectors.dimensions === dimensions && this.lru.get(known.key)) return known;
    if (known) this.lru.delete(known.key);

    const vectors = this.allocate(segment, dimensions);
    if (!vectors) return undefined;
    const entry = {
      vectors,
      lastRead: Promise.resolve(),
      waitedFor: false,
      key: { spaces: new WeakRef(spaces), space },
    };
    spaces.set(space, entry);
    this.lru.set(entry.key, true, { size: bytesOfVectors(segment, dimensions) || 1 });
    return entry;
  }

  /** Loads the vectors that visible documents lack. Resolves to the chunks of those still incomplete. */
  async fill(entry: CacheEntry, space: string, visible: MaskedSegment['visible']): Promise<number> {
    const { vectors } = entry;
    const read = async () => {
      const incomplete = vectors.incompleteDocuments(visible);
      for (let start = 0; start < incomplete.length; start += DOCUMENTS_PER_READ) {
        const batch = incomplete.slice(start, start + DOCUMENTS_PER_READ);
        const versions = batch.map(([, { documentVersion }]) => documentVersion);
        const found = await this.stored.ofDocuments(space, versions);
        for (const [at, { documentVersion }] of batch) {
          vectors.put(at, found.get(documentVersion) ?? []);
        }
      }
    };
    await (entry.lastRead = entry.lastRead.then(read, read));
    return vectors
      .incompleteDocuments(visible)
      .reduce((sum, [, { chunkCount }]) => sum + chunkCount, 0);
  }

  private allocate(segment: Segment, dimensions: number): SegmentVectors | undefined {
    try {
      return new SegmentVectors(segment, dimensions);
    } catch (error) {
      if ((error as Error).name !== 'RangeError') throw error;
      this.warnOnce(
        'The system gave no memory for vectors. If it limits virtual memory, ' +
          'add --disable-wasm-trap-handler to NODE_OPTIONS.',
      );
      return undefined;
    }
  }

  private warnOnce(message: string): void {
    if (!this.warnings.has(message)) this.logger.warn(message);
    this.warnings.add(message);
  }
}
