import { LRUCache } from 'lru-cache';
import { canonicalJson } from '../../../common/hashing.js';
import type { Labels } from '../../../common/labels.js';
import type { DocumentRef } from '../../corpus/index.js';
import type { MemoryVectors } from '../dense/memory-vectors.js';
import {
  type DenseResult,
  type DocumentTest,
  type NearestRequest,
  SAMPLED_DOCUMENTS,
  type SearchIndex,
  type SelectingLabel,
} from '../search-index.js';
import { maskSegment, visibleDocuments } from '../sparse/masked-segment.js';
import { MemoryIndex } from '../sparse/memory-index.js';
import type { SparseIndex } from '../sparse/sparse-index.js';

export type LabelsOf = (document: DocumentRef) => Labels | undefined;

const SUBSETS_PER_INDEX = 8;

/** What has been worked out from an index is kept for as long as the index is. */
const SUBSETS = new WeakMap<MemoryIndex, LRUCache<string, MemoryIndex>>();
const LABEL_VALUES = new WeakMap<MemoryIndex, Partial<Record<SelectingLabel, string[]>>>();
const SAMPLES = new WeakMap<MemoryIndex, DocumentRef[]>();

/** The search port over segments in this process. */
export class MemorySearchIndex implements SearchIndex {
  constructor(
    private readonly words: MemoryIndex,
    private readonly labelsOf: LabelsOf,
    private readonly vectors: MemoryVectors,
  ) {}

  get chunkCount(): number {
    return this.words.chunkCount;
  }

  read<Result>(step: (index: SparseIndex) => Result): Promise<Result> {
    return this.words.read(step);
  }

  nearest(request: NearestRequest): Promise<DenseResult> {
    return this.vectors.nearest(this.words.parts, request);
  }

  subset(rule: unknown, keeps: DocumentTest): Promise<SearchIndex> {
    const { words, labelsOf } = this;
    const known = SUBSETS.get(words) ?? new LRUCache({ max: SUBSETS_PER_INDEX });
    SUBSETS.set(words, known);
    const key = canonicalJson(rule);
    const subset =
      known.get(key) ??
      new MemoryIndex(
        words.parts.map(({ segment, visible }) =>
          maskSegment(
            segment,
            (one, at) => visible[at] === 1 && keeps(one.documentId, labelsOf(one)),
          ),
        ),
      );
    known.set(key, subset);
    return Promise.resolve(new MemorySearchIndex(subset, labelsOf, this.vectors));
  }

  labelValues(name: SelectingLabel): string[] {
    const known = LABEL_VALUES.get(this.words) ?? {};
    LABEL_VALUES.set(this.words, known);
    return (known[name] ??= [
      ...new Set(this.documents().flatMap((one) => this.labelsOf(one)?.[name] ?? [])),
    ]);
  }

  sample(): DocumentRef[] {
    const stride = Math.ceil(this.words.documentCount / SAMPLED_DOCUMENTS);
    const sample = SAMPLES.get(this.words) ?? this.documents().filter((_, at) => at % stride === 0);
    SAMPLES.set(this.words, sample);
    return sample;
  }

  private documents(): DocumentRef[] {
    return this.words.parts.flatMap(visibleDocuments);
  }
}
