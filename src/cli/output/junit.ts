import { escapeUTF8 } from 'entities';
import { sanitise } from './sanitise.js';

type Attributes = Record<string, string | number | undefined>;

export interface TestCase {
  attributes: Attributes & { classname: string; name: string };
  result?: {
    element: 'failure' | 'error' | 'skipped' | 'system-out';
    message?: string;
    text?: string;
  };
}

/** JUnit XML, with a `testsuite` for each name in `suites`. */
export function junitXml(name: string, suites: Map<string, TestCase[]>): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${totals(name, [...suites.values()].flat())}>`,
    ...[...suites].flatMap(([suite, cases]) => [
      `  <testsuite${totals(suite, cases)}>`,
      ...cases.map(testCase),
      '  </testsuite>',
    ]),
    '</testsuites>',
  ].join('\n');
}

function totals(name: string, cases: TestCase[]): string {
  const count = (element: string) =>
    cases.filter(({ result }) => result?.element === element).length;
  const [failures, errors, skipped] = ['failure', 'error', 'skipped'].map(count);
  return formatAttributes({ name, tests: cases.length, failures, errors, skipped });
}

function testCase({ attributes, result }: TestCase): string {
  const start = `    <testcase${formatAttributes(attributes)}`;
  if (!result) return `${start}/>`;
  const { element, message, text } = result;
  const end = text ? `>${escapeXml(text)}</${element}>` : '/>';
  return `${start}><${element}${formatAttributes({ message })}${end}</testcase>`;
}

function formatAttributes(attributes: Attributes): string {
  return Object.entries(attributes)
    .map(([name, value]) => (value === undefined ? '' : ` ${name}="${escapeXml(String(value))}"`))
    .join('');
}

/** XML 1.0 cannot hold control characters or noncharacters, even as references. */
function escapeXml(text: string): string {
  return escapeUTF8(sanitise(text.toWellFormed()).replace(/[\ufffe\uffff]/g, '\ufffd'));
}
