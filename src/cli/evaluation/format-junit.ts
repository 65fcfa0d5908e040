import { junitXml, type TestCase } from '../output/junit.js';
import type { Outcome } from './outcome.js';

const NAME = 'footnote eval';

/** A test for each case, and one for the verdict, which can block though every case passed. */
export function formatJunit({ allowed, results, objections }: Outcome): string {
  const cases = results.map(({ role, caseId, ms, outcome, codes }): TestCase => ({
    attributes: { classname: role, name: caseId, time: (ms ?? 0) / 1000 },
    ...(outcome !== 'passed' && {
      result: { element: outcome === 'failed' ? 'failure' : 'error', message: codes.join(', ') },
    }),
  }));
  const message = objections.map(({ code, detail }) => `${code}: ${detail}`).join(' ');
  const verdict: TestCase = {
    attributes: { classname: 'verdict', name: 'allowed', time: 0 },
    ...(!allowed && { result: { element: 'failure', message } }),
  };
  return junitXml(NAME, new Map([[NAME, [...cases, verdict]]]));
}
