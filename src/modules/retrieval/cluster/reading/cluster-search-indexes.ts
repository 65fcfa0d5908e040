import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { sql } from '../../../../common/database/index.js';
import { fingerprint } from '../../../../common/hashing.js';
import { DocumentAccess, type PinnedCorpus } from '../../../corpus/index.js';
import { embeddersOf, type EmbeddingModel, ReleaseRepository } from '../../../policy/index.js';
import type {
  IndexBuild,
  IndexRequest,
  NearestRequest,
  SearchIndex,
  SearchIndexes,
} from '../../search-index.js';
import { SearchUnavailable } from '../../search-unavailable.js';
import { WORDS_INDEX } from '../entries/index-layout.js';
import { CATCH_UP_MS, lagTest, pauseAfter } from './catch-up.js';
import { ClusterVectors, vectorsBy } from './cluster-vectors.js';
import { ClusterWords } from './cluster-words.js';
import type { DocumentMask, DocumentSelection } from './document-mask.js';
import { type MaskedIndex, MaskedIndexes } from './masked-indexes.js';

const WORDS = { name: WORDS_INDEX, covers: sql`true`, available: sql`m.chunks` };

/** Words and vectors in OpenSearch. A process holds only caches of a fixed size. */
@Injectable()
export class ClusterSearchIndexes implements SearchIndexes, OnModuleDestroy {
  private readonly stopping = new AbortController();
  /** For each version that was found searchable, how many searches had failed by then. */
  private readonly searchable = new LRUCache<string, number>({ max: 10_000 });
  /** By version, the embedders of a question that found the cluster behind. Its release may be an old one. */
  private readonly missed = new LRUCache<string, EmbeddingModel[]>({ max: 1000 });
  private readonly waits = new Map<string, IndexBuild>();

  constructor(
    private readonly access: DocumentAccess,
    private readonly indexes: MaskedIndexes,
    private readonly vectors: ClusterVectors,
    private readonly releases: ReleaseRepository,
  ) {}

  async open({ caller, corpora, exclude = [], signal }: IndexRequest): Promise<SearchIndex> {
    const scopes = corpora.map(({ scope }) => scope);
    const hidden = await this.access.hiddenFrom(caller, scopes);
    const gone = scopes.find((scope) => !hidden.has(scope));
    if (gone !== undefined) throw new Error(`The scope ${gone} is no longer kept.`);

    const excluded = new Set(exclude);
    const selection: DocumentSelection = {
      projectId: caller.projectId,
      corpora,
      key: keyOf(
        corpora,
        scopes.map((scope) => hidden.get(scope)?.key ?? ''),
        exclude,
      ),
      keeps: (document) =>
        !excluded.has(document.documentId) && hidden.get(document.scope)?.hides(document) === false,
    };
    return this.indexOf(selection, signal);
  }

  /** After any search has failed, tasks stay queued until the cluster is seen to hold their version. */
  pendingBuild(projectId: string, corpus: PinnedCorpus): IndexBuild | undefined {
    const { version } = corpus;
    if (this.searchable.get(version) === this.indexes.failures) return undefined;
    const wait = this.waits.get(version) ?? {
      startedAt: performance.now(),
      done: this.untilSearchable(projectId, corpus).finally(() => {
        this.searchable.set(version, this.indexes.failures);
        this.missed.delete(version);
        this.waits.delete(version);
      }),
    };
    this.waits.set(version, wait);
    return wait;
  }

  onModuleDestroy(): void {
    this.stopping.abort();
  }

  /** Any fault but the cluster's ends the wait, and is left for the run to meet and report. */
  private async untilSearchable(projectId: string, corpus: PinnedCorpus): Promise<void> {
    const { signal } = this.stopping;
    const everything = {
      projectId,
      corpora: [corpus],
      key: keyOf([corpus], [''], []),
      keeps: () => true,
    };
    const startedAt = performance.now();
    while (!signal.aborted) {
      try {
        const serving = (await this.releases.serving()).flatMap(({ models }) =>
          embeddersOf(models),
        );
        const embedders = [...serving, ...(this.missed.get(corpus.version) ?? [])];
        for (const content of [WORDS, ...embedders.map(vectorsBy)]) {
          const index = await this.indexes.openWhen(everything, content, lagTest(), signal);
          if (index.mask.entries > 0) await index.search([]);
        }
        return;
      } catch (error) {
        if (!(error instanceof SearchUnavailable)) return;
      }
      await pauseAfter(performance.now() - startedAt, signal).catch(() => undefined);
    }
  }

  private async indexOf(selection: DocumentSelection, signal: AbortSignal): Promise<SearchIndex> {
    const index = await this.caughtUp(selection, signal);
    const words = new ClusterWords(index);
    return {
      chunkCount: words.chunkCount,
      read: (step) => words.read(step),
      nearest: (request) => this.nearest(selection, request),
      labelValues: (name) => [...index.mask.labelValues[name]],
      sample: () => index.mask.sampledDocuments,
      subset: (rule, keeps) => {
        const narrower: DocumentSelection = {
          ...selection,
          key: fingerprint([selection.key, rule]),
          keeps: (one, labels) => selection.keeps(one, labels) && keeps(one.documentId, labels),
        };
        return this.indexOf(narrower, signal);
      },
    };
  }

  private async nearest(selection: DocumentSelection, request: NearestRequest) {
    try {
      return await this.vectors.nearest(selection, request);
    } catch (error) {
      if (!(error instanceof SearchUnavailable)) throw error;
      for (const { version } of selection.corpora) {
        this.searchable.delete(version);
        this.missed.set(
          version,
          request.embedders.map(({ model }) => model),
        );
      }
      throw error;
    }
  }

  private async caughtUp(selection: DocumentSelection, signal: AbortSignal): Promise<MaskedIndex> {
    const waits = (mask: DocumentMask, waitedMs: number) => mask.due > 0 && waitedMs < CATCH_UP_MS;
    const index = await this.indexes.openWhen(selection, WORDS, waits, signal);
    if (index.mask.due === 0) return index;
    for (const { version } of selection.corpora) this.searchable.delete(version);
    throw new SearchUnavailable('behind', `It lacks ${index.mask.due} chunks.`);
  }
}

function keyOf(corpora: PinnedCorpus[], hiddenKeys: string[], exclude: readonly string[]): string {
  return fingerprint([corpora.map(({ version }) => version), hiddenKeys, exclude]);
}
