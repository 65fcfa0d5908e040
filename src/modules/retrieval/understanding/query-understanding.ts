import { Injectable } from '@nestjs/common';
import { ModelFailure, RewriteClient } from '../../models/index.js';
import { modelsInUse, type Release, type SearchUsage } from '../../policy/index.js';
import type { SearchIndex } from '../search-index.js';
import { selectDocuments, type SelectionRequest } from '../selection/selector.js';
import { DocumentLanguages } from './document-languages.js';
import { type Understanding, withinSelection } from './understanding.js';

/** The search has yet to start, so a rewrite gets less time than a planner's step. */
const MAX_WAIT_MS = 15_000;

export interface UnderstandingRequest extends SelectionRequest {
  /** The caller's own, or those of an earlier run. With a list, even an empty one, no model is asked. */
  rewrites?: string[];
  signal: AbortSignal;
  /** Hears of every request to a model. */
  spend?: (usage: SearchUsage) => void;
}

interface Setting {
  projectId: string;
  /** Whose turn a call to a model takes. */
  caller: string;
  release: Release;
  index: SearchIndex;
}

/**
 * The first stage of a search: a question and its conversation become one or more queries,
 * and the documents to put them to.
 */
@Injectable()
export class QueryUnderstanding {
  constructor(
    private readonly client: RewriteClient,
    private readonly languages: DocumentLanguages,
  ) {}

  async understand(
    request: UnderstandingRequest,
    setting: Setting,
  ): Promise<{ understanding: Understanding; index: SearchIndex; degradations: string[] }> {
    const { question, earlier = [] } = request;
    const { index, ...selection } = await selectDocuments(setting.index, request);
    const found = request.rewrites ?? (await this.rewrite(request, { ...setting, index }));
    return {
      understanding: withinSelection({ question, earlier, rewrites: found ?? [] }, selection),
      index,
      degradations: found ? [] : ['REWRITE_UNAVAILABLE'],
    };
  }

  /** Null if the model failed. */
  private async rewrite(
    { question, earlier = [], signal, spend }: UnderstandingRequest,
    { projectId, caller, release, index }: Setting,
  ): Promise<string[] | null> {
    const role = release.models.rewrite ? 'rewrite' : 'chat';
    const endpoint = modelsInUse(release)[role];
    if (!endpoint || index.chunkCount === 0) return [];
    const { chatTimeoutMs, longestRetryAfterMs } = release.bundle.degradation;
    const languages = await this.languages.of(projectId, index);
    try {
      return await this.client.rewrite(
        role,
        endpoint,
        { question, earlier, languages },
        {
          caller,
          timeoutMs: Math.min(chatTimeoutMs, MAX_WAIT_MS),
          longestRetryAfterMs,
          signal,
          spend: ({ inputTokens: tokens, outputTokens }) =>
            spend?.({ model: 'rewrite', tokens, outputTokens }),
        },
      );
    } catch (error) {
      if (error instanceof ModelFailure) return null;
      throw error;
    }
  }
}
