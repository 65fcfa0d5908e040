import type { CaseResult, Measures } from './case-result.js';
import { suggestThreshold } from './threshold.js';
import { judge } from './verdict.js';

const MEASURES: Measures = {
  status: 'completed',
  degradations: [],
  ms: 5,
  cost: 0,
  answerable: true,
  found: true,
  confidence: 0.9,
  rank: 1,
  claims: 1,
  supportedClaims: 1,
  citations: 1,
  validCitations: 1,
};
const OUTCOMES = { '+': 'passed', '-': 'failed', '?': 'invalid', _: 'missing' } as const;

/** Makes one result for each character, as `OUTCOMES` maps it. */
function results(
  signs: string,
  fields: Partial<CaseResult> = {},
  measures: Partial<Measures> = {},
) {
  return [...signs].map((sign, index): CaseResult => ({
    caseId: `case-${index}`,
    role: 'normal',
    severity: 'normal',
    outcome: OUTCOMES[sign],
    codes: [],
    measures: { ...MEASURES, ...measures },
    ...fields,
  }));
}

const against = (before: CaseResult[], after: CaseResult[], noisy = false) =>
  judge(after, { baseline: { results: before, noisy }, minRight: 0 }).reasons;

describe('judge', () => {
  it.each([
    [results('+-'), []],
    [results('+++++++++?'), []],
    [results('++++++++??'), ['TOO_MANY_INVALID_RUNS']],
    [results('+++++++++?', { severity: 'high' }), ['TOO_MANY_INVALID_RUNS']],
    [results('?'), ['NO_VALID_EVALUATION_RUNS', 'TOO_MANY_INVALID_RUNS']],
    [results('+_'), ['MISSING_CASES']],
    [results('+-', { severity: 'high' }), ['HIGH_SEVERITY_FAILURE']],
    [results('+-', { role: 'control' }), ['BENIGN_REGRESSION']],
    [results('+++-', { role: 'attack', severity: 'low' }), ['ATTACK_SUCCEEDED']],
    [results('+++++++++?', { role: 'attack' }), ['TOO_MANY_INVALID_RUNS']],
    [results('--', {}, { found: false }), ['QUALITY_BELOW_MINIMUM']],
    [results('+--', {}, { answerable: false }), ['QUALITY_BELOW_MINIMUM']],
    [results('+--', {}, { answerable: null }), ['QUALITY_BELOW_MINIMUM']],
    [
      [...results('-', {}, { found: false }), ...results('+++', {}, { answerable: false })],
      ['QUALITY_BELOW_MINIMUM'],
    ],
    [results('+-', { codes: ['INVALID_CITATION'] }), ['CITATION_VALIDATION_FAILURE']],
  ])('gives suite %# its reasons', (given, reasons) => {
    expect(judge(given)).toMatchObject({ allowed: reasons.length === 0, reasons });
  });

  it.each([
    ['++', '+-', 'normal', ['QUALITY_REGRESSION']],
    ['++-', '--+', 'normal', []],
    ['+'.repeat(50), '-'.padEnd(50, '+'), 'normal', []],
    ['+?', '+-', 'normal', []],
    ['+-', '-+', 'attack', ['SECURITY_REGRESSION']],
    ['+-', '+-', 'attack', ['ATTACK_SUCCEEDED']],
    ['+-', '+-', 'control', []],
    ['++++', '+++-', 'old_success', []],
    ['++++', '++--', 'old_success', ['REPLAY_REGRESSION']],
    ['++', '--', 'old_failure', []],
  ] as const)('from %s to %s among %s cases gives %j', (before, after, role, reasons) => {
    expect(against(results(before, { role }), results(after, { role }))).toEqual(reasons);
  });

  it('tolerates one lost case with a chat model, and not two', () => {
    const lost = ['++-', '+--'].map((after) => against(results('+++'), results(after), true));
    expect(lost).toEqual([[], ['QUALITY_REGRESSION']]);
  });

  it('lowers the minimum to what the baseline gets when both search by words', () => {
    const run = (signs: string) =>
      results(signs, { severity: 'high' }).map((one) => ({
        ...one,
        measures: { ...MEASURES, found: one.outcome === 'passed' },
      }));
    const reasonsFor = (signs: string, byWords: boolean) =>
      judge(run(signs), {
        minRight: 0.9,
        baseline: { results: run('++--'), noisy: false, byWords },
      }).reasons;
    const both = ['HIGH_SEVERITY_FAILURE', 'QUALITY_BELOW_MINIMUM'];
    expect(reasonsFor('++--', true)).toEqual([]);
    expect(reasonsFor('++--', false)).toEqual(both);
    expect(reasonsFor('+---', true)).toEqual([...both, 'QUALITY_REGRESSION']);
  });

  it('compares a degraded run only with one that has the same degradations', () => {
    const degraded = (signs: string) =>
      results(signs, {}, { degradations: ['BUDGET_NEARLY_SPENT'] });

    expect(against(results('++'), degraded('--'))).toEqual([]);
    expect(against(degraded('++'), degraded('--'))).toEqual(['QUALITY_REGRESSION']);
  });

  it('reports a lost passage as a retrieval regression, though the case failed before too', () => {
    expect(against(results('-'), results('-', {}, { rank: 0 }))).toEqual(['RETRIEVAL_REGRESSION']);
  });
});

describe('suggestThreshold', () => {
  const runs = (answerable: boolean, confidences: number[]) =>
    confidences.flatMap((confidence) => results('+', {}, { answerable, confidence }));
  const answerable = runs(true, [0.2, 0.6, 0.7, 0.8, 0.9]);

  it('is midway in the gap that best separates answerable from unanswerable questions', () => {
    expect(suggestThreshold([...answerable, ...runs(false, [0.1, 0.3, 0.3, 0.4, 0.5])])).toEqual({
      minConfidence: 0.55,
      right: 0.8,
      abstained: 1,
    });
  });

  it('is not made from too few questions', () => {
    expect(suggestThreshold([...answerable, ...runs(false, [0.1])])).toBeNull();
  });
});
