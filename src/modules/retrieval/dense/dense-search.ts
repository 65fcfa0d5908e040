import { Injectable } from '@nestjs/common';
import { Embedder, ModelFailure, type ModelLimits } from '../../models/index.js';
import {
  embeddersOf,
  languageOf,
  type ModelConfiguration,
  supportsLanguage,
} from '../../policy/index.js';
import type { DenseResult, QueryEmbedder, SearchIndex } from '../search-index.js';
import { prefixed } from './embedding-space.js';
import { quantise } from './vectors.js';

export interface DenseRequest {
  models: ModelConfiguration;
  queries: string[];
  index: SearchIndex;
  /** Chunks whose similarities are wanted too, such as those that words found. */
  alsoChunkIds: string[];
  limits: ModelLimits;
}

/** Searches by meaning with all of a release's embedders. One that fails is a degradation. */
@Injectable()
export class DenseSearch {
  constructor(private readonly embedder: Embedder) {}

  async search(request: DenseRequest): Promise<DenseResult> {
    const { models, queries, index, alsoChunkIds, limits } = request;
    const failures: string[] = [];
    const embedders = embeddersOf(models).flatMap((model): QueryEmbedder[] => {
      const asked = [...queries.entries()].filter(([, text]) =>
        supportsLanguage(model, languageOf(text)),
      );
      const embedQueries = async () => {
        const texts = asked.map(([, text]) => prefixed(model.queryPrefix, text));
        const vectors = await this.embedder.embed(model, texts, limits).catch((error: unknown) => {
          failures.push(degradationOf(error));
          return [];
        });
        return vectors.map((each, at) => ({ query: asked[at]?.[0] ?? 0, vector: quantise(each) }));
      };
      return asked.length > 0 ? [{ model, embedQueries }] : [];
    });
    const { lists, degradations } = await index.nearest({
      embedders,
      alsoChunkIds,
      waitUntil: performance.now() + limits.timeoutMs,
      signal: limits.signal,
    });
    return { lists, degradations: [...new Set([...failures, ...degradations])] };
  }
}

function degradationOf(error: unknown): string {
  if (!(error instanceof ModelFailure)) throw error;
  return error.kind === 'not-ready' ? 'EMBEDDER_NOT_READY' : 'DENSE_SEARCH_UNAVAILABLE';
}
