import { escapeXml } from '../output/xml.js';
import type { Outcome } from './outcome.js';

interface TestCase {
  group: string;
  name: string;
  ms?: number | null;
  fault?: { element: 'failure' | 'error'; message: string };
}

/** A test for each case, and one for the verdict, which can block though every case passed. */
export function asJunit({ allowed, results, objections }: Outcome): string {
  const message = objections.map(({ code, detail }) => `${code}: ${detail}`).join(' ');
  const tests: TestCase[] = [
    ...results.map(({ role, caseId, ms, outcome, codes }): TestCase => {
      const element = outcome === 'failed' ? 'failure' : 'error';
      const fault = { element, message: codes.join(', ') } as const;
      return { group: role, name: caseId, ms, ...(outcome !== 'passed' && { fault }) };
    }),
    {
      group: 'verdict',
      name: 'allowed',
      ...(!allowed && { fault: { element: 'failure', message } }),
    },
  ];
  const count = (element: string) => tests.filter(({ fault }) => fault?.element === element).length;
  const totals = `name="footnote eval" tests="${tests.length}" failures="${count('failure')}" errors="${count('error')}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite ${totals}>`,
    ...tests.map(testCase),
    '  </testsuite>',
    '</testsuites>',
  ].join('\n');
}

function testCase({ group, name, ms, fault }: TestCase): string {
  const start = `    <testcase classname="${group}" name="${escapeXml(name)}" time="${(ms ?? 0) / 1000}"`;
  if (!fault) return `${start}/>`;
  return `${start}><${fault.element} message="${escapeXml(fault.message)}"/></testcase>`;
}
