import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { EmbeddingClient, type MeteredLimits } from '../../models/index.js';
import type { EmbeddingEndpoint } from '../../policy/index.js';
import type { MaskedSegment } from '../sparse/masked-segment.js';
import type { DenseHit } from './dense-hit.js';
import { EmbeddingLoop } from './embedding-loop.js';
import { prefixed, spaceOf } from './embedding-space.js';
import { VectorCache } from './vector-cache.js';
import { quantise } from './vectors.js';

const HITS = 20;
/** A question that follows a small upload waits for its vectors. Behind a large one, none does. */
const WORTH_WAITING_FOR_CHUNKS = 500;
const POLL_MS = 50;

@Injectable()
export class DenseSearch {
  constructor(
    private readonly client: EmbeddingClient,
    private readonly cache: VectorCache,
    private readonly loop: EmbeddingLoop,
  ) {}

  /** `complete` is false when some visible chunk has no vector yet. Rejects with a `ModelFailure`. */
  async search(
    question: string,
    parts: MaskedSegment[],
    endpoint: EmbeddingEndpoint,
    limits: MeteredLimits,
  ): Promise<{ hits: DenseHit[]; complete: boolean } | 'too-large'> {
    const deadline = performance.now() + limits.timeoutMs;
    const text = prefixed(endpoint.queryPrefix, question);
    const query = quantise((await this.client.embed(endpoint, [text], limits))[0] ?? []);
    if (!this.cache.hasRoomFor(parts, query.length)) return 'too-large';
    const space = spaceOf(endpoint);

    const hits: DenseHit[] = [];
    let complete = true;
    for (const { segment, visible } of parts) {
      const cached = this.cache.of(segment, space, query.length);
      let lacking = await this.cache.fill(cached, space, visible);
      if (lacking > 0) this.loop.wake();
      while (lacking > 0 && lacking <= WORTH_WAITING_FOR_CHUNKS && !cached.waitedFor) {
        await sleep(POLL_MS, undefined, { signal: limits.signal });
        lacking = await this.cache.fill(cached, space, visible);
        cached.waitedFor ||= performance.now() > deadline;
      }
      complete &&= lacking === 0;
      await cached.vectors.scan(query, visible, hits, HITS);
    }
    return { hits, complete };
  }
}
