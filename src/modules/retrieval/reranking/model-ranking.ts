import { Injectable } from '@nestjs/common';
import { type MeteredLimits, ModelFailure } from '../../models/index.js';
import type { Release, SearchUsage } from '../../policy/index.js';
import { standout } from '../dense/dense-hit.js';
import { DenseSearch } from '../dense/dense-search.js';
import { fuse } from '../dense/fusion.js';
import type { Evidence } from '../evidence.js';
import { rank, type Ranking } from '../ranking/rank.js';
import type { MemoryIndex } from '../sparse/memory-index.js';
import { Reranker } from './reranker.js';
import { ruleBasedOrder, withOrder, withStandout } from './reweighting.js';

export interface RankingRequest {
  projectId: string;
  release: Release;
  question: string;
  /** Already masked for the caller. */
  index: MemoryIndex;
  signal: AbortSignal;
  spend?: (usage: SearchUsage) => void;
}

export interface ModelRanked extends Pick<Evidence, 'mode' | 'degradations'> {
  ranking: Ranking;
  /** The order to pack chunks in. Null where no model had a say. */
  chunkOrder: string[] | null;
}

/** Ranks by words, with the help of whichever of the release's models answer in time. */
@Injectable()
export class ModelRanking {
  constructor(
    private readonly dense: DenseSearch,
    private readonly reranker: Reranker,
  ) {}

  async rank(request: RankingRequest): Promise<ModelRanked> {
    return this.rerank(request, await this.search(request));
  }

  private async search(request: RankingRequest): Promise<ModelRanked> {
    const { release, question, index } = request;
    const sparse = (...degradations: string[]): ModelRanked => ({
      ranking: rank(question, index),
      chunkOrder: null,
      mode: 'sparse',
      degradations,
    });
    const { embedding } = release.models;
    if (!embedding) return sparse();
    const found = await this.dense
      .search(question, index.parts, embedding, limitsOf('embedding', request))
      .catch(unlessModelFailed);
    if (!found) return sparse('DENSE_SEARCH_UNAVAILABLE');
    if (found === 'too-large') return sparse('DENSE_INDEX_TOO_LARGE');
    const { hits, complete } = found;
    if (!complete && hits.length === 0) return sparse('DENSE_INDEX_INCOMPLETE');

    const nearest = hits.filter(({ similarity }) => similarity > 0).map(({ chunkId }) => chunkId);
    // A hit cannot be known to stand out while its rivals have no vectors.
    const ranking = withStandout(rank(question, index, nearest), complete ? standout(hits) : null);
    return {
      ranking,
      chunkOrder: fuse(ruleBasedOrder(ranking), nearest),
      mode: 'hybrid',
      degradations: complete ? [] : ['DENSE_INDEX_INCOMPLETE'],
    };
  }

  private async rerank(request: RankingRequest, found: ModelRanked): Promise<ModelRanked> {
    const { rerank } = request.release.models;
    if (!rerank) return found;
    const { ranking } = found;
    const hits = (found.chunkOrder ?? ruleBasedOrder(ranking)).flatMap((id) =>
      ranking.hits.filter(({ chunkId }) => chunkId === id),
    );
    const chunkOrder = await this.reranker
      .order(request, hits, rerank, limitsOf('rerank', request))
      .catch(unlessModelFailed);
    return chunkOrder
      ? { ...found, chunkOrder, ranking: withOrder(ranking, chunkOrder) }
      : { ...found, degradations: [...found.degradations, 'RERANKER_UNAVAILABLE'] };
  }
}

function limitsOf(
  model: SearchUsage['model'],
  { release, signal, spend }: RankingRequest,
): MeteredLimits {
  const { degradation } = release.bundle;
  return {
    timeoutMs: degradation[`${model}TimeoutMs`],
    longestRetryAfterMs: degradation.longestRetryAfterMs,
    signal,
    spend: (tokens) => spend?.({ model, tokens }),
  };
}

function unlessModelFailed(error: unknown): null {
  if (error instanceof ModelFailure) return null;
  throw error;
}
