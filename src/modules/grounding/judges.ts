import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { fingerprint } from '../../common/hashing.js';
import { Entailer, type Entailment, ModelFailure, PairScorer } from '../models/index.js';
import { builtInFor, languageOf, type ModelConfiguration } from '../policy/index.js';
import { type Judge, RULES_ONLY } from './judge.js';

export interface JudgeContext {
  /** Whose turn the models take. */
  caller: string;
  /** Waits until nobody else needs a model. */
  background?: boolean;
  signal: AbortSignal;
  degrade(code: string): void;
}

const REMEMBERED = { max: 10_000 };

/** Gives a run the models that its release pins. */
@Injectable()
export class Judges {
  /** By hash. The validator asks again what the planner has asked. */
  private readonly entailments = new LRUCache<string, Entailment>(REMEMBERED);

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
        const reading =
          this.entailments.get(key) ??
          (await orNull(
            this.entailer.entail(model, statement, [text], limits),
            'ENTAILMENT_NOT_READY',
            'ENTAILMENT_UNAVAILABLE',
          ));
        if (reading) this.entailments.set(key, reading);
        return reading;
      },
    };
  }
}
