import { checkBundle } from '../bundle/check-bundle.js';
import { budgetStatus, NOTHING_SPENT, priceOf } from './budget.js';

describe('budgets', () => {
  const limits = { maxSteps: 5, maxTokens: 1000, maxCost: 2, maxTimeMs: 10_000 };
  const standing = (spend, budgets = {}) =>
    budgetStatus(
      { ...NOTHING_SPENT, ...spend },
      checkBundle({ budgets: { ...limits, ...budgets } }).budgets,
    );

  it.each([
    [{ steps: 4, tokens: 799, cost: 1.5, timeMs: 7999 }, { level: 'ample' }],
    [{ steps: 5 }, { level: 'spent', budget: 'STEP' }],
    [{ tokens: 800 }, { level: 'nearly-spent', budget: 'TOKEN' }],
    [{ cost: 1.6 }, { level: 'nearly-spent', budget: 'COST' }],
    [
      { cost: 1.9, timeMs: 10_000 },
      { level: 'spent', budget: 'TIME' },
    ],
    [{ cost: 2 }, { level: 'spent', budget: 'COST' }],
  ])('rates the spend %j as %j', (spend, expected) => {
    expect(standing(spend)).toEqual(expected);
  });

  it('lets free work go on under a cost limit of zero', () => {
    expect(standing({}, { maxCost: 0 })).toEqual({ level: 'ample' });
    expect(standing({ cost: 0.01 }, { maxCost: 0 })).toEqual({ level: 'spent', budget: 'COST' });
  });

  it('prices input and output tokens apart', () => {
    const prices = { perMillionInputTokens: 3, perMillionOutputTokens: 15 };
    expect(priceOf({ inputTokens: 500_000, outputTokens: 100_000 }, prices)).toEqual({
      tokens: 600_000,
      cost: 3,
    });
  });
});
