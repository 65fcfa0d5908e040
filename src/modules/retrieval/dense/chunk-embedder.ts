import { Injectable, Logger } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '../../../common/database/index.js';
import { faultPoint } from '../../../common/fault-points.js';
import { sha256 } from '../../../common/hashing.js';
import { type DocumentRef, StoredDocuments } from '../../corpus/index.js';
import { BuiltInSettings, Embedder, ModelFailure } from '../../models/index.js';
import { type EmbeddingModel, isBuiltIn } from '../../policy/index.js';
import { chunkText } from './chunk-text.js';
import { embedEach } from './embed-each.js';
import { EmbeddingLeases } from './embedding-leases.js';
import { prefixed, spaceOf } from './embedding-space.js';
import { type ChunkContent, StoredVectors } from './stored-vectors.js';
import { quantise } from './vectors.js';

/** The default limit of Text Embeddings Inference, and far inside OpenAI's. */
const BATCH_SIZE = 32;
/** Nobody waits on these calls, and the server may be loading its model or running on a CPU. */
const LIMITS = {
  caller: 'indexing',
  timeoutMs: 120_000,
  longestRetryAfterMs: 60_000,
  background: true,
};

type PendingChunk = ChunkContent & { text: string };

interface Target {
  projectId: string;
  model: EmbeddingModel;
  signal: AbortSignal;
}

/** What became of the chunks that one call looked at. */
export interface EmbeddingProgress {
  stored: number;
  /** The model fails on their texts. */
  refused: number;
  /** Their texts were being embedded in another batch, here or in another worker. */
  leasedElsewhere: number;
  /** Whether it stopped at its deadline, and so may not have looked at every chunk. */
  timedOut: boolean;
}

/** Embeds documents. Each batch is stored as it arrives, so a crash costs only those in flight. */
@Injectable()
export class ChunkEmbedder {
  private readonly logger = new Logger(ChunkEmbedder.name);
  /** The texts that a working model failed on, by space and hash. They are retried when they expire. */
  private readonly refused = new LRUCache<string, true>({ max: 10_000, ttl: 10 * 60_000 });

  constructor(
    private readonly db: Database,
    private readonly documents: StoredDocuments,
    private readonly stored: StoredVectors,
    private readonly leases: EmbeddingLeases,
    private readonly embedder: Embedder,
    private readonly builtIn: BuiltInSettings,
  ) {}

  /** Starts no batch once one has been stored past `deadline`. Rejects if the model is down. */
  async embed(target: Target, refs: DocumentRef[], deadline: number): Promise<EmbeddingProgress> {
    const progress = { stored: 0, refused: 0, leasedElsewhere: 0, timedOut: false };
    // The loops share one generator, so when one of them leaves, the others get no further batch.
    const batches = this.batches(target, refs);
    const loop = async () => {
      for await (const batch of batches) {
        target.signal.throwIfAborted();
        await this.embedBatch(target, batch, progress);
        await faultPoint('embedding.after-batch', target.model.model);
        progress.timedOut ||= progress.stored > 0 && performance.now() > deadline;
        if (progress.timedOut) return;
      }
    };
    const loops = Array.from({ length: this.batchesInFlight(target.model) }, loop);
    for (const end of await Promise.allSettled(loops)) {
      if (end.status === 'rejected') throw end.reason;
    }
    return progress;
  }

  /**
   * Built-in models get a text for every thread, and one batch more to go on with while another is
   * stored. A server gets one request from each worker, which leaves it room for questions.
   */
  private batchesInFlight(model: EmbeddingModel): number {
    return isBuiltIn(model) ? Math.ceil(this.builtIn.threads / BATCH_SIZE) + 1 : 1;
  }

  private async *batches({ projectId, model }: Target, refs: DocumentRef[]) {
    let batch: PendingChunk[] = [];
    for await (const documents of this.documents.inBatches(projectId, refs)) {
      const versions = documents.map(({ documentVersion }) => documentVersion);
      const stored = await this.stored.positionsIn(spaceOf(model), versions);
      for (const document of documents) {
        for (const [position, chunk] of document.chunks.entries()) {
          if (stored.get(document.documentVersion)?.has(position)) continue;
          const text = prefixed(model.documentPrefix, chunkText(document, chunk));
          batch.push({ document, position, text, contentSha256: sha256(text) });
          if (batch.length < BATCH_SIZE) continue;
          yield batch;
          batch = [];
        }
      }
    }
    if (batch.length > 0) yield batch;
  }

  private embedBatch(target: Target, batch: PendingChunk[], progress: EmbeddingProgress) {
    const { projectId } = target;
    const space = spaceOf(target.model);
    const byHash = new Map(batch.map((chunk) => [chunk.contentSha256, chunk]));
    return this.leases.hold({ projectId, space }, [...byHash.keys()], async (held) => {
      // Read under the lease, so that it includes what the previous holder stored.
      const vectors = await this.stored.ofContents(projectId, space, [...byHash.keys()]);
      const due = [...byHash.values()].filter(
        ({ contentSha256: hash }) =>
          held.has(hash) && !vectors.has(hash) && !this.refused.has(space + hash),
      );
      for (const [hash, vector] of await this.vectorsOf(target, due)) vectors.set(hash, vector);

      const embedded = batch.flatMap((chunk) => {
        const vector = vectors.get(chunk.contentSha256);
        if (vector) return [{ ...chunk, vector }];
        progress[held.has(chunk.contentSha256) ? 'refused' : 'leasedElsewhere']++;
        return [];
      });
      if (embedded.length === 0) return;
      await this.db.statement((tx) => this.stored.save(tx, projectId, space, embedded));
      progress.stored += embedded.length;
    });
  }

  /** By content hash. A text that the model fails on is left out. */
  private async vectorsOf({ model, signal }: Target, chunks: PendingChunk[]) {
    if (chunks.length === 0) return new Map<string, Int8Array>();
    const results = await embedEach(
      chunks.map(({ text }) => text),
      (texts) => this.embedder.embed(model, texts, { ...LIMITS, signal }),
    );
    await faultPoint('embedding.before-store', model.model);
    const vectors = new Map<string, Int8Array>();
    for (const [at, { contentSha256, document }] of chunks.entries()) {
      const result = results[at] ?? [];
      if (result instanceof ModelFailure) {
        this.refused.set(spaceOf(model) + contentSha256, true);
        const msg = `A chunk is left to sparse search. ${result.message}`;
        this.logger.warn({ msg, documentVersion: document.documentVersion });
      } else {
        vectors.set(contentSha256, quantise(result));
      }
    }
    return vectors;
  }
}
