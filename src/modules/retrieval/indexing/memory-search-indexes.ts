import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import {
  DocumentAccess,
  DocumentLabels,
  type DocumentRef,
  type PinnedCorpus,
} from '../../corpus/index.js';
import { MemoryVectors } from '../dense/memory-vectors.js';
import type { IndexBuild, IndexRequest, SearchIndex, SearchIndexes } from '../search-index.js';
import { type MaskedSegment, maskSegment } from '../sparse/masked-segment.js';
import { MemoryIndex } from '../sparse/memory-index.js';
import { IndexCache } from './index-cache.js';
import { type LabelsOf, MemorySearchIndex } from './memory-search-index.js';

const MASKS_PER_VERSION = 32;

/** The default: each process holds the words and vectors of the scopes that it is asked about. */
@Injectable()
export class MemorySearchIndexes implements SearchIndexes {
  /** Keyed by the first corpus's segments, so that its masks leave memory with them. */
  private readonly masked = new WeakMap<MaskedSegment[], LRUCache<string, MemoryIndex>>();

  constructor(
    private readonly cache: IndexCache,
    private readonly access: DocumentAccess,
    private readonly labels: DocumentLabels,
    private readonly vectors: MemoryVectors,
  ) {}

  async open(request: IndexRequest): Promise<SearchIndex> {
    const words = await this.readable(request);
    const labelsOf = await this.labelsIn(request.caller.projectId, request.corpora);
    return new MemorySearchIndex(words, labelsOf, this.vectors);
  }

  pendingBuild(projectId: string, corpus: PinnedCorpus): IndexBuild | undefined {
    return this.cache.pendingBuild(projectId, corpus);
  }

  private async readable({ caller, corpora, exclude = [] }: IndexRequest): Promise<MemoryIndex> {
    const versions = await Promise.all(
      corpora.map((each) => this.cache.get(caller.projectId, each)),
    );
    const scopes = corpora.map(({ scope }) => scope);
    const hidden = await this.access.hiddenFrom(caller, scopes);
    const gone = scopes.find((scope) => !hidden.has(scope));
    if (gone !== undefined) throw new Error(`The scope ${gone} is no longer kept.`);

    const excluded = new Set(exclude);
    const isReadable = (document: DocumentRef) =>
      !excluded.has(document.documentId) && hidden.get(document.scope)?.hides(document) === false;

    const [first = []] = versions;
    const masks = this.masked.get(first) ?? new LRUCache({ max: MASKS_PER_VERSION });
    this.masked.set(first, masks);
    const key = JSON.stringify([corpora, scopes.map((scope) => hidden.get(scope)?.key), exclude]);
    const index =
      masks.get(key) ??
      new MemoryIndex(
        versions
          .flat()
          .map(({ segment, visible }) =>
            maskSegment(segment, (document, at) => visible[at] === 1 && isReadable(document)),
          ),
      );
    masks.set(key, index);
    return index;
  }

  private async labelsIn(projectId: string, corpora: PinnedCorpus[]): Promise<LabelsOf> {
    const labels = await Promise.all(corpora.map((one) => this.labels.of(projectId, one)));
    const byScope = new Map(corpora.map(({ scope }, at) => [scope, labels[at]]));
    return ({ scope, documentVersion }) => byScope.get(scope)?.get(documentVersion);
  }
}
