import { Injectable } from '@nestjs/common';
import { Database } from '../../common/database/index.js';
import { sha256 } from '../../common/hashing.js';
import { Problem } from '../../common/problem.js';
import { type Evidence, Retriever, type UnderstandingRequest } from '../retrieval/index.js';
import { Journal } from '../tools/index.js';
import { RunInterrupted } from './run-failure.js';
import type { Run } from './run.js';

type Wording = Pick<UnderstandingRequest, 'question' | 'earlier' | 'rewrites'>;

/** Searches a run's pinned corpus versions as its caller, and records what the run is shown. */
@Injectable()
export class RunRetrieval {
  constructor(
    private readonly db: Database,
    private readonly journal: Journal,
    private readonly retriever: Retriever,
  ) {}

  /** Searches for the task's own question, with its conversation and its rewrites. */
  async searchQuestion(run: Run, maxChunks?: number): Promise<Evidence> {
    const { question, earlier, queries } = run.task.request;
    const rewrites = queries ?? (await this.knownRewrites(run));
    const evidence = await this.retrieve(run, { question, earlier, rewrites }, maxChunks);
    if (!queries) run.rewrites = evidence.rewrites;
    return evidence;
  }

  /** Searches for a planner's or a reviewer's words, just as they are. */
  search(run: Run, words: string, maxChunks?: number): Promise<Evidence> {
    return this.retrieve(run, { question: words, rewrites: [] }, maxChunks);
  }

  /**
   * The rewrites to search for, or undefined if a model should write them. A statement to check is
   * never rewritten.
   */
  private async knownRewrites({ task, rewrites, environment }: Run): Promise<string[] | undefined> {
    if (rewrites) return rewrites;
    if (task.request.output.format === 'claim-check-v1') return [];
    if (environment.recordedRewrites) return environment.recordedRewrites;
    return task.attempt > 1 ? (await this.journal.read(this.db, task.id))?.rewrites : undefined;
  }

  /** A failed search is retried. It must never end the task as `no_answer`. */
  private async retrieve(
    run: Run,
    wording: Wording,
    maxChunks = run.task.request.limits.maxEvidenceChunks,
  ): Promise<Evidence> {
    const { caller, corpora, releaseId, request } = run.task;
    const { environment } = run;
    environment.assertSearchIsUp();
    const evidence = await this.retriever
      .retrieve({
        ...wording,
        caller,
        corpora,
        filter: request.filter,
        maxChunks,
        releaseId,
        exclude: request.excludeDocuments,
        signal: run.signal,
        spend: (usage) => run.unchargedSearches.push(usage),
        byWords: environment.byWords,
        recorded: environment.recordedSearch(hashOf(wording)),
      })
      .catch((cause: unknown) => {
        throw cause instanceof Problem && cause.status < 500
          ? cause
          : new RunInterrupted('DEPENDENCY_UNAVAILABLE', { cause });
      });
    const { modelReplies: replies, rewrites } = evidence;
    if (replies) {
      const querySha256 = hashOf({ ...wording, rewrites: wording.rewrites ?? rewrites });
      run.addToTrace({ step: 'search-models', querySha256, replies });
    }
    run.recordEvidence(evidence);
    return evidence;
  }
}

function hashOf({ question, earlier = [], rewrites = [] }: Wording): string {
  return sha256([...earlier, question, ...rewrites].join('\0'));
}
