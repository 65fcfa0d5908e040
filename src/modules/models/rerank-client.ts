import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { fieldsOf, itemsOf } from '../../common/untrusted-json.js';
import type { ModelEndpoint } from '../policy/index.js';
import { ModelFailure } from './model-failure.js';
import { metered, type MeteredLimits } from './transport/metering.js';
import { ModelCalls, type Post } from './transport/model-calls.js';
import { unreadableReply } from './transport/model-server.js';

const MIN_CUT_LENGTH = 64;

type Rerank = (query: string, texts: string[]) => Promise<unknown>;

/** The API that Cohere and Jina defined and llama.cpp and vLLM serve, or Text Embeddings Inference's. */
@Injectable()
export class RerankClient {
  /** Servers that expect `texts` instead of `documents`. */
  private readonly teiServers = new LRUCache<string, true>({ max: 100, ttl: 10 * 60_000 });

  constructor(private readonly calls: ModelCalls) {}

  /** One score for each text. Only their order has meaning: some servers give raw logits. */
  score(
    endpoint: ModelEndpoint,
    query: string,
    texts: string[],
    limits: MeteredLimits,
  ): Promise<number[]> {
    return this.calls.call('rerank', endpoint, limits, (post) =>
      scoreFitting(this.inDialect(endpoint.url, metered(post, limits)), query, texts),
    );
  }

  private inDialect(url: string, post: Post): Rerank {
    return async (query, texts) => {
      try {
        if (!this.teiServers.has(url)) return await post({ query, documents: texts });
      } catch (error) {
        if (!(error instanceof ModelFailure && error.mentions(/missing field `texts`/)))
          throw error;
        this.teiServers.set(url, true);
      }
      return post({ query, texts, truncate: true });
    };
  }
}

async function scoreFitting(rerank: Rerank, query: string, documents: string[]): Promise<number[]> {
  try {
    return scoresIn(await rerank(query, documents), documents.length);
  } catch (error) {
    const tooMany = error instanceof ModelFailure && error.mentions(/maximum allowed batch size/);
    if (tooMany && documents.length > 1) {
      const half = Math.ceil(documents.length / 2);
      const first = await scoreFitting(rerank, query, documents.slice(0, half));
      return [...first, ...(await scoreFitting(rerank, query, documents.slice(half)))];
    }
    const length = Math.max(query.length, ...documents.map((text) => text.length));
    const tooLong = error instanceof ModelFailure && error.kind === 'too-long';
    if (!tooLong || length <= MIN_CUT_LENGTH) throw error;
    const cut = (text: string) => text.slice(0, Math.floor(length * 0.6));
    return scoreFitting(rerank, cut(query), documents.map(cut));
  }
}

function scoresIn(reply: unknown, count: number): number[] {
  const { results, data } = fieldsOf(reply);
  const items = itemsOf(results ?? data ?? reply).map(fieldsOf);
  const byIndex = new Map(items.map((item) => [item.index, item.relevance_score ?? item.score]));
  const scores = Array.from({ length: count }, (_, index) => byIndex.get(index));
  if (scores.every((score): score is number => Number.isFinite(score))) return scores;
  throw unreadableReply('rerank', 'does not hold one score for each text');
}
