import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { fingerprint } from '../../common/hashing.js';
import { Entailer, type Entailment, ModelFailure, PairScorer } from '../models/index.js';
import { builtInFor, languageOf, type ModelConfiguration } from '../policy/index.js';
import { type Judge, RULES_ONLY } from './judge.js';

export interface JudgeContext {
  /** The key under which the models' fair queue counts this work. */
  caller: string;
  /** Waits until nobody else needs a model. */
  background?: boolean;
  signal: AbortSignal;
  degrade(code: string): void;
}

const CACHE_OPTIONS = { max: 10_000 };

/** Creates a `Judge` over the models that a release pins. */
@Injectable()
export class JudgeFactory {
  /** Caches predictions by hash, because the validator repeats the planner's questions. */
  private readonly entailments = new LRUCache<string, Entailment>(CACHE_OPTIONS);

  constructor(
    private readonly entailer: Entailer,
    private readonly scorer: PairScorer,
  ) {}

  of(models: ModelConfiguration, context: JudgeContext): Judge {
    if (!builtInFor(models, 'entailment')) return RULES_ONLY;
    const { caller, background, signal } = context;
    const limits = { caller, background, signal, timeoutMs: Infinity, longestRetryAfterMs: 0 };
    const orNull = async <T>(work: Promise<T[]>, notReady: string, failed: string) => {
      try {
        return (await work)[0] ?? null;
      } catch (error) {
        if (!(error instanceof ModelFailure)) throw error;
        context.degrade(error.kind === 'not-ready' ? notReady : failed);
        return null;
      }
    };
    return {
      hasModel: true,
      relevance: async (statement, text) => {
        const scorer = builtInFor(models, 'scorer', languageOf(statement), languageOf(text));
        const scores = scorer && this.scorer.score(scorer, statement, [text], limits);
        return scores && orNull(scores, 'SCORER_NOT_READY', 'RERANKER_UNAVAILABLE');
      },
      entailment: async (statement, text) => {
        const model = builtInFor(models, 'entailment', languageOf(statement), languageOf(text));
        if (!model) return null;
        const key = fingerprint([model.sha256, statement, text]);
        const prediction =
          this.entailments.get(key) ??
          (await orNull(
            this.entailer.entail(model, statement, [text], limits),
            'ENTAILMENT_NOT_READY',
            'ENTAILMENT_UNAVAILABLE',
          ));
        if (prediction) this.entailments.set(key, prediction);
        return prediction;
      },
    };
  }
}
