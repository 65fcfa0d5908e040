import { Injectable } from '@nestjs/common';
import { fieldsOf, itemsOf } from '../../common/untrusted-json.js';
import type { ModelEndpoint } from '../policy/index.js';
import { ModelFailure } from './model-failure.js';
import { metered, type MeteredLimits } from './transport/metering.js';
import { ModelCalls, type Post } from './transport/model-calls.js';
import { unreadableReply } from './transport/model-server.js';

const MIN_CUT_LENGTH = 64;

@Injectable()
export class EmbeddingClient {
  constructor(private readonly calls: ModelCalls) {}

  /** One vector for each text, in order. A text too long for the model is embedded by its start. */
  embed(endpoint: ModelEndpoint, texts: string[], limits: MeteredLimits): Promise<number[][]> {
    return this.calls.call('embedding', endpoint, limits, (post) =>
      embedFitting(metered(post, limits), texts),
    );
  }
}

/** Servers limit both the batch and each text, and none says how far before it is asked. */
async function embedFitting(post: Post, texts: string[]): Promise<number[][]> {
  try {
    return vectorsIn(await post({ input: texts, encoding_format: 'float' }), texts.length);
  } catch (error) {
    if (!(error instanceof ModelFailure)) throw error;
    const tooLong = error.kind === 'too-long';
    const tooMany = error.kind === 'invalid' && error.mentions(/batch|too many|tokens/i);
    if (texts.length > 1 && (tooLong || tooMany)) {
      const half = Math.ceil(texts.length / 2);
      const first = await embedFitting(post, texts.slice(0, half));
      return [...first, ...(await embedFitting(post, texts.slice(half)))];
    }
    const [text = ''] = texts;
    if (!tooLong || text.length <= MIN_CUT_LENGTH) throw error;
    return embedFitting(post, [text.slice(0, Math.floor(text.length * 0.6))]);
  }
}

function vectorsIn(reply: unknown, count: number): number[][] {
  const items = itemsOf(fieldsOf(reply).data).map(fieldsOf);
  const byIndex = new Map(items.map((item, place) => [item.index ?? place, item.embedding]));
  const vectors = Array.from({ length: count }, (_, index) => itemsOf(byIndex.get(index)));
  const dimensions = vectors[0]?.length;
  const sound = (vector: unknown[]): vector is number[] =>
    vector.length > 0 && vector.length === dimensions && vector.every(Number.isFinite);
  if (items.length === count && vectors.every(sound)) return vectors;
  throw unreadableReply('embedding', 'does not hold one vector for each text');
}
