import type { StoredDocument } from '../../corpus/index.js';
import {
  type Embedder,
  ModelFailure,
  type ModelLimits,
  type PairScorer,
} from '../../models/index.js';
import {
  embeddersOf,
  isBuiltIn,
  type Language,
  languageOf,
  type Release,
  scorerOf,
  type SearchUsage,
} from '../../policy/index.js';
import type { DenseList } from '../dense/dense-lists.js';
import type { DenseSearch } from '../dense/dense-search.js';
import { prefixed, roleOf } from '../dense/embedding-space.js';
import type { Excerpt, Relevance, SearchModels } from '../pipeline/search-models.js';
import type { SearchIndex } from '../search-index.js';
import { usesDefaultModels } from './model-choice.js';
import { byExcerpt, type ModelReplies } from './model-replies.js';
import { asLogOdds, cosineOf, toFourPlaces } from './scores.js';

export interface ModelPorts {
  dense: DenseSearch;
  embedder: Embedder;
  scorer: PairScorer;
}

export interface SearchContext {
  release: Release;
  index: SearchIndex;
  caller: ModelLimits['caller'];
  background?: boolean;
  signal: AbortSignal;
  spend?: (usage: SearchUsage) => void;
}

const LANGUAGES = new WeakMap<StoredDocument, Language>();

/** A release's models, for one search. It keeps what they said and which of them failed. */
export class ReleaseModels implements SearchModels {
  readonly replies: ModelReplies = {};
  readonly degradations = new Set<string>();
  readonly areDefaults: boolean;

  constructor(
    private readonly ports: ModelPorts,
    private readonly context: SearchContext,
  ) {
    this.areDefaults = usesDefaultModels(context.release.models);
  }

  async nearest(queries: string[], alsoChunkIds: string[]): Promise<DenseList[]> {
    const { release, index } = this.context;
    const limits = this.limitsOf('embedding');
    const request = { models: release.models, queries, index, alsoChunkIds, limits };
    const { lists, degradations } = await this.ports.dense.search(request);
    for (const code of degradations) this.degradations.add(code);
    return (this.replies.dense = lists);
  }

  async relevance(query: string, chunks: Excerpt[]): Promise<Relevance | null> {
    const { models } = this.context.release;
    const languages = chunks.map(({ document }) => languageOfDocument(document));
    const scorer = scorerOf(models, languageOf(query), ...languages);
    // While there are no vectors, the cores are better spent on making them.
    const awaitsVectors = embeddersOf(models).some(isBuiltIn) && !this.replies.dense?.length;
    if (!scorer || (isBuiltIn(scorer) && awaitsVectors)) return null;
    const texts = chunks.map(({ text }) => text);
    try {
      const given = await this.ports.scorer.score(scorer, query, texts, this.limitsOf('rerank'));
      const scores = (isBuiltIn(scorer) ? given : asLogOdds(given)).map(toFourPlaces);
      this.replies.scorer = roleOf(scorer);
      this.replies.relevance = byExcerpt(chunks, scores);
      return { role: this.replies.scorer, scores };
    } catch (error) {
      return this.degraded(error, 'SCORER_NOT_READY', 'RERANKER_UNAVAILABLE');
    }
  }

  /** Only the default embedder is asked, since what its cosines are worth is known. */
  async similarity(query: string, units: Excerpt[]): Promise<number[] | null> {
    const [embedder] = embeddersOf(this.context.release.models);
    const isReady = this.replies.dense?.some(({ role }) => role === 'multilingual');
    if (!embedder || !this.areDefaults || !isReady) return null;
    const texts = [
      prefixed(embedder.queryPrefix, query),
      ...units.map(({ text }) => prefixed(embedder.documentPrefix, text)),
    ];
    try {
      const limits = this.limitsOf('embedding');
      const [asked = [], ...vectors] = await this.ports.embedder.embed(embedder, texts, limits);
      const cosines = vectors.map((vector) => toFourPlaces(cosineOf(asked, vector)));
      this.replies.cosines = byExcerpt(units, cosines);
      return cosines;
    } catch (error) {
      return this.degraded(error, 'EMBEDDER_NOT_READY', 'DENSE_SEARCH_UNAVAILABLE');
    }
  }

  private degraded(error: unknown, ifNotReady: string, otherwise: string): null {
    if (!(error instanceof ModelFailure)) throw error;
    this.degradations.add(error.kind === 'not-ready' ? ifNotReady : otherwise);
    return null;
  }

  private limitsOf(model: 'embedding' | 'rerank'): ModelLimits {
    const { caller, background, release, signal, spend } = this.context;
    const { degradation } = release.bundle;
    return {
      caller,
      background,
      timeoutMs: degradation[`${model}TimeoutMs`],
      longestRetryAfterMs: degradation.longestRetryAfterMs,
      signal,
      spend: (tokens) => spend?.({ model, tokens }),
    };
  }
}

function languageOfDocument(document: StoredDocument): Language {
  const language = LANGUAGES.get(document) ?? languageOf(document.text);
  LANGUAGES.set(document, language);
  return language;
}
