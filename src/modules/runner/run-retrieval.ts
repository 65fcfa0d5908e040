import { Injectable } from '@nestjs/common';
import { sha256 } from '../../common/hashing.js';
import { Problem } from '../../common/problem.js';
import { type Evidence, Retriever } from '../retrieval/index.js';
import { RunInterrupted } from './run-failure.js';
import type { Run } from './run.js';

/** Searches a run's pinned corpus versions as its caller, and records what the run is shown. */
@Injectable()
export class RunRetrieval {
  constructor(private readonly retriever: Retriever) {}

  /** A search that cannot be made is a fault to retry, and never a reason to say "no answer". */
  async search(
    run: Run,
    question: string,
    maxChunks = run.task.request.limits.maxEvidenceChunks,
  ): Promise<Evidence> {
    const { caller, corpora, releaseId, request, script } = run.task;
    if (script?.faults?.includes('retrieval')) throw new RunInterrupted('DEPENDENCY_UNAVAILABLE');
    const exclude = request.excludeDocuments;
    const evidence = await this.retriever
      .retrieve({
        caller,
        question,
        corpora,
        maxChunks,
        releaseId,
        exclude,
        signal: run.signal,
        spend: (usage) => run.unchargedSearches.push(usage),
        recorded: script?.searches?.[sha256(question)],
      })
      .catch((cause: unknown) => {
        throw cause instanceof Problem && cause.status < 500
          ? cause
          : new RunInterrupted('DEPENDENCY_UNAVAILABLE', { cause });
      });
    const replies = evidence.modelReplies;
    if (replies) run.note({ step: 'search-models', querySha256: sha256(question), replies });
    run.saw(evidence);
    return evidence;
  }
}
