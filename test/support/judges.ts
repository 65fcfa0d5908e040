import type { Judge } from '../../src/modules/grounding/judge.js';

/** Models that are sure of one thing about every pair, so that only the exact rules can object. */
function constantJudge(entailment: number, contradiction: number): Judge {
  return {
    hasModel: true,
    relevance: () => Promise.resolve(10),
    entailment: () => Promise.resolve({ entailment, contradiction }),
  };
}

export const ALWAYS_ENTAILS = constantJudge(1, 0);
export const ALWAYS_CONTRADICTS = constantJudge(0, 1);
