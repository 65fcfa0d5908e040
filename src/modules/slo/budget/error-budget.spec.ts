import type { SloRule } from '../entities/slo-rule.entity.js';
import { RuleHistory } from '../rules/rule-history.js';
import { freezeReasons, budgetStatusOf } from './error-budget.js';

const rule = (version: number, actionableTarget: number) =>
  ({ version, actionableTarget, fastBurnRate: 14.4, minimumBadTasks: 10 }) as SloRule;
const RULES = new RuleHistory([rule(2, 0.9), rule(1, 0.99)]);

const counts = (good: number, bad: number, ruleVersion = 1) =>
  ({ sli: 'actionable', ruleVersion, good, bad, excluded: 0 }) as const;
const status = (good: number, bad: number) =>
  budgetStatusOf('actionable', [counts(good, bad)], RULES);

it('has no budget and no burn without tasks', () => {
  expect(status(0, 0)).toMatchObject({ attained: null, budget: 0, remaining: 0, burnRate: 0 });
});

it("gives each task its own rule's share of the budget, and loses none to rounding", () => {
  expect(budgetStatusOf('actionable', [counts(995, 5), counts(100, 0, 2)], RULES)).toMatchObject({
    eligible: 1100,
    budget: 20,
    remaining: 15,
    burnRate: 0.25,
  });
});

type Split = [good: number, bad: number];

it.each<[string, Split, Split, Split, string[]]>([
  ['one bad task short of the budget', [9901, 99], [0, 0], [0, 0], []],
  ['the whole budget', [9900, 100], [0, 0], [0, 0], ['ERROR_BUDGET_SPENT']],
  ['a few failures on a quiet service', [1, 9], [1, 9], [1, 9], []],
  ['a fast burn', [99_000, 20], [80, 20], [8, 2], ['ERROR_BUDGET_BURNING_FAST']],
  ['a fast burn that has stopped', [99_000, 20], [80, 20], [10, 0], []],
  ['a spike that the hour absorbs', [99_000, 20], [980, 20], [0, 20], []],
])('decides the freeze for %s', (_name, window, hour, fiveMinutes, reasons) => {
  expect(
    freezeReasons(RULES.version(1), {
      window: status(...window),
      hour: status(...hour),
      fiveMinutes: status(...fiveMinutes),
    }),
  ).toEqual(reasons);
});
