import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { PinnedCorpus } from '../../corpus/index.js';
import { RetrievalSettings } from '../retrieval.settings.js';
import type { IndexBuild } from '../search-index.js';
import type { MaskedSegment } from '../sparse/masked-segment.js';
import { bytesOf } from '../sparse/segment.js';
import { Indexer } from './indexer.js';

/** Versions share most of their segments, so keeping a few for tasks in flight costs little. */
const VERSIONS_PER_SCOPE = 3;

/** Longer than a task that waited for a build takes to come back to it. */
const BUILDS_REMEMBERED_MS = 30_000;

class ScopeIndexes {
  readonly versions = new LRUCache<string, MaskedSegment[]>({ max: VERSIONS_PER_SCOPE });
  /** Each build starts from the segments of the one before. */
  readonly inTurn = pLimit(1);

  get segments() {
    return [...new Set([...this.versions.values()].flat().map(({ segment }) => segment))];
  }
}

/** An LRU cache of this process's indexes, by scope. An evicted one is loaded from Postgres again. */
@Injectable()
export class IndexCache {
  private readonly scopes: LRUCache<string, ScopeIndexes>;
  private readonly building = new Map<string, IndexBuild & { done: Promise<MaskedSegment[]> }>();
  private readonly justBuilt = new LRUCache<string, true>({
    max: 10_000,
    ttl: BUILDS_REMEMBERED_MS,
  });

  constructor(
    private readonly indexer: Indexer,
    settings: RetrievalSettings,
  ) {
    this.scopes = new LRUCache({ maxSize: settings.indexCacheMb * 2 ** 20 });
  }

  /** Every document of the version, whoever may read it. */
  async get(projectId: string, corpus: PinnedCorpus): Promise<MaskedSegment[]> {
    return this.cached(projectId, corpus) ?? this.sharedBuild(projectId, corpus).done;
  }

  /**
   * The build that a question would have to wait for, started if need be. There is none just after
   * one that failed or was evicted, or the question might be held back for ever.
   */
  pendingBuild(projectId: string, corpus: PinnedCorpus): IndexBuild | undefined {
    if (this.cached(projectId, corpus) || this.justBuilt.has(versionKey(projectId, corpus)))
      return undefined;
    return this.sharedBuild(projectId, corpus);
  }

  get isHalfFull(): boolean {
    return this.scopes.calculatedSize > this.scopes.maxSize / 2;
  }

  private cached(projectId: string, { scope, version }: PinnedCorpus) {
    return this.scopes.get(`${projectId}/${scope}`)?.versions.get(version);
  }

  private sharedBuild(projectId: string, corpus: PinnedCorpus) {
    const key = versionKey(projectId, corpus);
    let build = this.building.get(key);
    if (!build) {
      build = { startedAt: performance.now(), done: this.build(projectId, corpus) };
      this.building.set(key, build);
      const ended = () => {
        this.building.delete(key);
        this.justBuilt.set(key, true);
      };
      build.done.then(ended, ended);
    }
    return build;
  }

  private build(projectId: string, corpus: PinnedCorpus) {
    const scopeKey = `${projectId}/${corpus.scope}`;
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

function versionKey(projectId: string, { scope, version }: PinnedCorpus): string {
  return `${projectId}/${scope}/${version}`;
}
