import { Injectable } from '@nestjs/common';
import { StoredDocuments } from '../../corpus/index.js';
import { type MeteredLimits, RerankClient } from '../../models/index.js';
import type { ModelEndpoint } from '../../policy/index.js';
import { chunkText } from '../dense/chunk-text.js';
import type { Hit } from '../sparse/sparse-index.js';

/** A rerank model reads every candidate in full, so its time grows with this. */
const CANDIDATES = 20;

@Injectable()
export class Reranker {
  constructor(
    private readonly client: RerankClient,
    private readonly documents: StoredDocuments,
  ) {}

  /** The ids of `hits`, the leading ones in the model's order. Rejects with a `ModelFailure`. */
  async order(
    { projectId, question }: { projectId: string; question: string },
    hits: Hit[],
    endpoint: ModelEndpoint,
    limits: MeteredLimits,
  ): Promise<string[]> {
    const leading = hits.slice(0, CANDIDATES);
    const documents = await this.documents.getMany(
      projectId,
      leading.map(({ document }) => document),
    );
    const candidates = leading.flatMap(({ chunkId, position }, at) => {
      const document = documents[at];
      const chunk = document?.chunks[position];
      return document && chunk ? [{ chunkId, text: chunkText(document, chunk) }] : [];
    });
    const texts = candidates.map(({ text }) => text);
    const scores =
      texts.length > 1 ? await this.client.score(endpoint, question, texts, limits) : [];
    const ordered = candidates
      .map(({ chunkId }, at) => ({ chunkId, score: scores[at] ?? 0 }))
      .sort((one, other) => other.score - one.score);
    return [...ordered, ...hits.slice(CANDIDATES)].map(({ chunkId }) => chunkId);
  }
}
