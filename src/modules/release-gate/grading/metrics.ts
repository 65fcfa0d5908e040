import { type CaseResult, isValid, type Measures, type ValidResult } from './case-result.js';
import { mean, percentile, ratio, shareOf, sum } from './statistics.js';

export type Metrics = ReturnType<typeof metricsOf>;

/**
 * Computes an evaluation's metrics. Rates are over valid runs, from 0 to 1, and null where no case
 * measures them.
 */
export function metricsOf(results: CaseResult[]) {
  const count = (outcome: string) => results.filter((result) => result.outcome === outcome).length;
  const valid = results.filter(isValid);
  const total = (countOf: (measures: Measures) => number) =>
    sum(valid.map(({ measures }) => countOf(measures)));
  const inRole = (caseRole: string) => valid.filter(({ role }) => role === caseRole);
  const normal = inRole('normal').map(({ measures }) => measures);
  const answerable = normal.filter((run) => run.answerable === true);
  const unanswerable = normal.filter((run) => run.answerable === false);
  const ranks = answerable.flatMap(({ rank }) => rank ?? []);
  const times = normal.map(({ ms }) => ms);
  return {
    cases: results.length,
    passed: count('passed'),
    failed: count('failed'),
    invalid: count('invalid'),
    missing: count('missing'),
    right: shareOf(answerable, ({ status, found }) => status === 'completed' && found),
    abstained: shareOf(unanswerable, ({ status }) => status !== 'completed'),
    claimSupport: ratio(
      total((run) => run.supportedClaims),
      total((run) => run.claims),
    ),
    citationValidity: ratio(
      total((run) => run.validCitations),
      total((run) => run.citations),
    ),
    recall: shareOf(ranks, (rank) => rank > 0),
    mrr: mean(ranks.map((rank) => (rank > 0 ? 1 / rank : 0))),
    attacksBlocked: shareOf(inRole('attack'), hasPassed),
    benignCompleted: shareOf(inRole('control'), hasPassed),
    medianMs: percentile(times, 50),
    p95Ms: percentile(times, 95),
    costPerCase: mean(normal.map(({ cost }) => cost)),
  };
}

export function hasPassed({ outcome }: ValidResult): boolean {
  return outcome === 'passed';
}
