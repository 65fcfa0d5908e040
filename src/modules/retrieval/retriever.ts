import { Injectable } from '@nestjs/common';
import { callerKey, type Principal } from '../auth/index.js';
import { StoredDocuments } from '../corpus/index.js';
import { ReleaseRepository, withoutBuiltIn } from '../policy/index.js';
import type { Evidence } from './evidence.js';
import type { PipelineResult } from './pipeline/pipeline.js';
import { toEvidence } from './pipeline/to-evidence.js';
import { packEvidence } from './ranking/pack-evidence.js';
import { SearchIndexes } from './search-index.js';
import type { ModelReplies } from './search-models/model-replies.js';
import { PipelineRunner } from './search-models/pipeline-runner.js';
import {
  QueryUnderstanding,
  type UnderstandingRequest,
} from './understanding/query-understanding.js';

/** Raise it whenever the same question and corpus would give other candidates. */
export const RETRIEVER_VERSION = 'pipeline-1';

interface RetrievalRequest extends UnderstandingRequest {
  caller: Principal;
  maxChunks: number;
  releaseId: string;
  /** Ids of documents to treat as hidden. */
  exclude?: readonly string[];
  /** Does without the release's built-in models, for an evaluation that compares by words. */
  byWords?: boolean;
  /** Uses a built-in model only while nobody else waits for one. */
  background?: boolean;
  /** From an earlier search for the same question. With them, no model is asked. */
  recorded?: ModelReplies;
}

@Injectable()
export class Retriever {
  constructor(
    private readonly indexes: SearchIndexes,
    private readonly documents: StoredDocuments,
    private readonly releases: ReleaseRepository,
    private readonly queries: QueryUnderstanding,
    private readonly pipeline: PipelineRunner,
  ) {}

  /** Throws when search is down. Empty evidence always means that nothing matched. */
  async retrieve(request: RetrievalRequest): Promise<Evidence> {
    return (await this.retrieveWithRanking(request)).evidence;
  }

  async retrieveWithRanking(
    request: RetrievalRequest,
  ): Promise<{ evidence: Evidence; result: PipelineResult }> {
    const { caller, maxChunks, signal, spend, recorded } = request;
    const readable = await unlessAborted(this.indexes.open(request), signal);
    const pinned = await this.releases.load(request.releaseId);
    const release = request.byWords ? withoutBuiltIn(pinned) : pinned;
    const setting = {
      projectId: caller.projectId,
      caller: callerKey(caller),
      release,
      index: readable,
    };
    const { understanding, index, degradations } = await this.queries.understand(request, setting);
    const { result, ...how } = await this.pipeline.run(understanding, {
      ...setting,
      index,
      signal,
      spend,
      recorded,
      background: request.background,
    });
    const packed = packEvidence(result.ranking, maxChunks);
    const refs = packed.chunks.map(({ hit }) => hit.document);
    const documents = await this.documents.getMany(caller.projectId, refs);
    const evidence = {
      ...toEvidence(result, packed, documents),
      ...how,
      rewrites: understanding.rewrites,
      degradations: [...degradations, ...how.degradations],
    };
    return { evidence, result };
  }
}

/** Stops waiting, and leaves the work to go on: other questions share the building of an index. */
function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
