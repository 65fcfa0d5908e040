import type { Budgets, Prices } from '../bundle/policy-bundle.js';

/** What a task has used of its budgets. */
export interface Spend {
  steps: number;
  toolCalls: number;
  tokens: number;
  cost: number;
  timeMs: number;
}

export const NOTHING_SPENT: Spend = { steps: 0, toolCalls: 0, tokens: 0, cost: 0, timeMs: 0 };

type BudgetStatus =
  | { level: 'ample' }
  | { level: 'nearly-spent' | 'spent'; budget: 'STEP' | 'TOKEN' | 'COST' | 'TIME' };

export function addSpend(spend: Spend, more: Partial<Spend>): Spend {
  return {
    steps: spend.steps + (more.steps ?? 0),
    toolCalls: spend.toolCalls + (more.toolCalls ?? 0),
    tokens: spend.tokens + (more.tokens ?? 0),
    cost: spend.cost + (more.cost ?? 0),
    timeMs: spend.timeMs + (more.timeMs ?? 0),
  };
}

export function priceOf(
  { inputTokens, outputTokens }: { inputTokens: number; outputTokens: number },
  {
    perMillionInputTokens,
    perMillionOutputTokens,
  }: Pick<Prices, 'perMillionInputTokens' | 'perMillionOutputTokens'>,
): Pick<Spend, 'tokens' | 'cost'> {
  return {
    tokens: inputTokens + outputTokens,
    cost: (inputTokens * perMillionInputTokens + outputTokens * perMillionOutputTokens) / 1e6,
  };
}

/** One request that a search made of a model. */
export interface SearchUsage {
  model: 'embedding' | 'rerank' | 'rewrite';
  tokens: number;
  /** Counted in addition to `tokens`. Only a rewrite has output tokens. */
  outputTokens?: number;
}

export function priceOfSearch(
  { model, tokens, outputTokens = 0 }: SearchUsage,
  prices: Prices,
): Pick<Spend, 'tokens' | 'cost'> {
  if (model === 'rewrite') return priceOf({ inputTokens: tokens, outputTokens }, prices);
  const price =
    model === 'rerank' ? prices.perMillionRerankTokens : prices.perMillionEmbeddingTokens;
  return { tokens, cost: (tokens * price) / 1e6 };
}

/**
 * Decides whether another planner step may be taken. That step's own cost is unknown until it ends.
 */
export function budgetStatus(spend: Spend, budgets: Budgets): BudgetStatus {
  if (spend.steps >= budgets.maxSteps) return { level: 'spent', budget: 'STEP' };
  const [budget, share] = (
    [
      ['COST', spend.cost === 0 ? 0 : spend.cost / (budgets.maxCost ?? Infinity)],
      ['TOKEN', spend.tokens / budgets.maxTokens],
      ['TIME', spend.timeMs / budgets.maxTimeMs],
    ] as const
  ).reduce((highest, next) => (next[1] > highest[1] ? next : highest));
  if (share >= 1) return { level: 'spent', budget };
  return share >= budgets.nearlySpentAt ? { level: 'nearly-spent', budget } : { level: 'ample' };
}

/** A call's price is known beforehand, so one that would overdraw the budget is never made. */
export function canAffordCall(spend: Spend, budgets: Budgets, costPerCall: number): boolean {
  return (
    spend.toolCalls < budgets.maxToolCalls &&
    spend.cost + costPerCall <= (budgets.maxCost ?? Infinity) &&
    spend.tokens < budgets.maxTokens &&
    spend.timeMs < budgets.maxTimeMs
  );
}
