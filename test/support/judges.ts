import type { Judge } from '../../src/modules/grounding/judge.js';

/** Models that are sure of one thing about every pair, so that only the exact rules can object. */
function sureOf(entailment: number, contradiction: number): Judge {
  return {
    hasModel: true,
    relevance: () => Promise.resolve(10),
    entailment: () => Promise.resolve({ entailment, contradiction }),
  };
}

export const CREDULOUS = sureOf(1, 0);
export const CONTRARY = sureOf(0, 1);
