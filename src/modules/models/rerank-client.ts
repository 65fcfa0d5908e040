import { Injectable } from '@nestjs/common';
import { fieldsOf, itemsOf } from '../../common/untrusted-json.js';
import type { ModelEndpoint } from '../policy/index.js';
import { ModelFailure } from './model-failure.js';
import { metered, type MeteredLimits } from './transport/metering.js';
import { ModelCalls, type Post } from './transport/model-calls.js';
import { unreadableReply } from './transport/model-server.js';

const SHORTEST_CUT = 64;

/** The API that Cohere and Jina defined, and that llama.cpp and vLLM serve. */
@Injectable()
export class RerankClient {
  constructor(private readonly calls: ModelCalls) {}

  /** One score for each text. Only their order has meaning: some servers give raw logits. */
  score(
    endpoint: ModelEndpoint,
    query: string,
    texts: string[],
    limits: MeteredLimits,
  ): Promise<number[]> {
    return this.calls.call('rerank', endpoint, limits, (post) =>
      scoreFitting(metered(post, limits), query, texts),
    );
  }
}

async function scoreFitting(post: Post, query: string, documents: string[]): Promise<number[]> {
  try {
    return scoresIn(await post({ query, documents }), documents.length);
  } catch (error) {
    const length = Math.max(query.length, ...documents.map((text) => text.length));
    const tooLong = error instanceof ModelFailure && error.kind === 'too-long';
    if (!tooLong || length <= SHORTEST_CUT) throw error;
    const cut = (text: string) => text.slice(0, Math.floor(length * 0.6));
    return scoreFitting(post, cut(query), documents.map(cut));
  }
}

function scoresIn(reply: unknown, count: number): number[] {
  const { results, data } = fieldsOf(reply);
  const items = itemsOf(results ?? data).map(fieldsOf);
  const byIndex = new Map(items.map((item) => [item.index, item.relevance_score]));
  const scores = Array.from({ length: count }, (_, index) => byIndex.get(index));
  if (scores.every((score): score is number => Number.isFinite(score))) return scores;
  throw unreadableReply('rerank', 'does not hold one score for each text');
}
