import { MODEL_KINDS, modelsInUse, type Release } from '../../policy/index.js';
import type { PromotionInput } from '../api/decision.inputs.js';
import type { RatioLimits } from './comparison.js';

export const DEFAULT_TERMS = {
  canaryPercent: 10,
  canaryTasks: 50,
  canarySeconds: 86_400,
  maxRatio: 2,
};

export interface BuildTests {
  total: number;
  failed: number;
}

/** The canary settings, limits and overrides that the operator chose for a promotion. */
export interface PromotionTerms extends RatioLimits {
  canaryPercent: number;
  canaryTasks: number;
  canarySeconds: number;
  buildTests: BuildTests | null;
  freezeOverride: string | null;
}

/**
 * Fills in the defaults. A release that adds a model is expected to be slower and to cost more, so
 * it has no ratio limits unless they are given.
 */
export function termsOf(
  input: PromotionInput,
  candidate: Release,
  baseline: Release,
): PromotionTerms {
  const [before, after] = [modelsInUse(baseline), modelsInUse(candidate)];
  const addsModel =
    MODEL_KINDS.some((kind) => after[kind] && !before[kind]) ||
    after.builtIn.some(({ role }) => !before.builtIn.some((model) => model.role === role));
  const ratio = addsModel ? null : DEFAULT_TERMS.maxRatio;
  return {
    canaryPercent: input.canaryPercent ?? DEFAULT_TERMS.canaryPercent,
    canaryTasks: input.canaryTasks ?? DEFAULT_TERMS.canaryTasks,
    canarySeconds: input.canarySeconds ?? DEFAULT_TERMS.canarySeconds,
    maxLatencyRatio: input.maxLatencyRatio ?? ratio,
    maxCostRatio: input.maxCostRatio ?? ratio,
    buildTests: input.buildTests ?? null,
    freezeOverride: input.freezeOverride ?? null,
  };
}
