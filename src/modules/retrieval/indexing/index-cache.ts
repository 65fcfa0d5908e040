import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { PinnedCorpus } from '../../corpus/index.js';
import { RetrievalSettings } from '../retrieval.settings.js';
import type { MaskedSegment } from '../sparse/masked-segment.js';
import { bytesOf } from '../sparse/segment.js';
import { Indexer } from './indexer.js';

/** Versions share most of their segments, so keeping a few for tasks in flight costs little. */
const VERSIONS_PER_SCOPE = 3;

class ScopeIndexes {
  readonly versions = new LRUCache<string, MaskedSegment[]>({ max: VERSIONS_PER_SCOPE });
  /** Each build starts from the segments of the one before. */
  readonly inTurn = pLimit(1);

  get segments() {
    return [...new Set([...this.versions.values()].flat().map(({ segment }) => segment))];
  }
}

/** This process's indexes. Postgres can give any of them again, so the least used scope just goes. */
@Injectable()
export class IndexCache {
  private readonly scopes: LRUCache<string, ScopeIndexes>;
  private readonly building = new Map<string, Promise<MaskedSegment[]>>();

  constructor(
    private readonly indexer: Indexer,
    settings: RetrievalSettings,
  ) {
    this.scopes = new LRUCache({ maxSize: settings.indexCacheMb * 2 ** 20 });
  }

  /** Every document of the version, whoever may read it. */
  async get(projectId: string, corpus: PinnedCorpus): Promise<MaskedSegment[]> {
    const scopeKey = `${projectId}/${corpus.scope}`;
    const cached = this.scopes.get(scopeKey)?.versions.get(corpus.version);
    if (cached) return cached;
    const key = `${scopeKey}/${corpus.version}`;
    const build =
      this.building.get(key) ??
      this.build(scopeKey, projectId, corpus).finally(() => this.building.delete(key));
    this.building.set(key, build);
    return build;
  }

  get isHalfFull(): boolean {
    return this.scopes.calculatedSize > this.scopes.maxSize / 2;
  }

  private build(scopeKey: string, projectId: string, corpus: PinnedCorpus) {
    const scope = this.scopes.get(scopeKey) ?? new ScopeIndexes();
    this.keep(scopeKey, scope);
    return scope.inTurn(async () => {
      const parts = await this.indexer.build(projectId, corpus, scope.segments);
      scope.versions.set(corpus.version, parts);
      this.keep(scopeKey, scope);
      return parts;
    });
  }

  /** A scope that is larger than the whole cache is kept alone, not rebuilt for every question. */
  private keep(key: string, scope: ScopeIndexes): void {
    const bytes = scope.segments.reduce((sum, segment) => sum + bytesOf(segment), 1000);
    this.scopes.delete(key);
    this.scopes.set(key, scope, { size: Math.min(bytes, this.scopes.maxSize) });
  }
}
