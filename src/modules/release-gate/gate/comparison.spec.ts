import fc from 'fast-check';
import { judgeCanary } from './canary-rule.js';
import { compare, objectionsTo, type Sample } from './comparison.js';

const LIMITS = { maxLatencyRatio: 2, maxCostRatio: 2 };

const runs = (count: number, fields: Partial<Sample> & { known?: boolean } = {}) =>
  Array.from({ length: count }, () => {
    return {
      good: true,
      broke: false,
      degradations: [],
      ms: 1000,
      cost: 1,
      known: true,
      ...fields,
    };
  });

const reasons = (baseline: Sample[], candidate: Sample[]) =>
  objectionsTo(compare({ source: 'canary', baseline, candidate }, LIMITS)).map(({ code }) => code);

describe('compare', () => {
  it.each([
    [{ good: false, ms: 1, cost: 0 }, ['QUALITY_REGRESSION']],
    [{ ms: 2001, cost: 0 }, ['LATENCY_REGRESSION']],
    [{ ms: 1, cost: 2.1 }, ['COST_REGRESSION']],
    [{ ms: 2000, cost: 2 }, []],
    [{ broke: true, good: false }, ['RELIABILITY_REGRESSION']],
  ])('reports a regression in one dimension despite gains in others: %j', (fields, expected) => {
    expect(reasons(runs(20), runs(20, fields))).toEqual(expected);
  });

  it('does not take the speed of degraded runs for the speed of the release', () => {
    const quick = { degradations: ['PLANNER_UNAVAILABLE'], ms: 5 };
    expect(reasons([...runs(5), ...runs(20, quick)], runs(20))).toEqual([]);
  });

  it.each([
    ['EMBEDDER_NOT_READY', []],
    ['SCORER_NOT_READY', []],
    ['DENSE_SEARCH_UNAVAILABLE', ['RELIABILITY_REGRESSION']],
  ])('reports runs with %s as %j', (code, expected) => {
    expect(reasons(runs(20), runs(20, { degradations: [code] }))).toEqual(expected);
  });

  it('finds no regression in a release that behaves exactly as the baseline', () => {
    const sample = fc.record({
      good: fc.boolean(),
      broke: fc.boolean(),
      degradations: fc.subarray(['BUDGET_SPENT', 'RERANKER_UNAVAILABLE']),
      ms: fc.nat(),
      cost: fc.nat(),
    });
    const same = fc.property(fc.array(sample), (both) => reasons(both, both).length === 0);
    fc.assert(same, { seed: 7 });
  });
});

describe('judgeCanary', () => {
  const broken = { broke: true };

  it.each([
    ['enough tasks', runs(10), runs(90), false, 'passed', undefined],
    ['too few so far', runs(9), runs(90), false, 'running', undefined],
    ['too few in the end', runs(9), runs(90), true, 'failed', ['INSUFFICIENT_CANARY_TRAFFIC']],
    [
      'an early task that hangs',
      [...runs(1, { known: false }), ...runs(20)],
      runs(90),
      false,
      'running',
      undefined,
    ],
    ['clear trouble', runs(4, broken), runs(4), false, 'failed', ['RELIABILITY_REGRESSION']],
    ['one mishap', runs(1, broken), runs(90), false, 'running', undefined],
    ['an outage that hits both', runs(8, broken), runs(70, broken), false, 'running', undefined],
  ])('with %s', (_, candidate, baseline, isOutOfTime, status, codes) => {
    const outcome = judgeCanary({ candidate, baseline, requiredTasks: 10, isOutOfTime });
    expect([outcome.status, outcome.reasons]).toEqual([status, codes]);
  });
});
