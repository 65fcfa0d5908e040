import { junitXml, type TestCase } from '../output/junit.js';
import { type CheckResult, explain } from './results.js';

/** One suite for each file, and one test case for each statement. */
export function formatJunit(results: CheckResult[]): string {
  const suites = new Map(results.map(({ file }) => [file, [] as TestCase[]]));
  for (const result of results) suites.get(result.file)?.push(testCase(result));
  return junitXml('footnote check', suites);
}

function testCase(result: CheckResult): TestCase {
  const { file, line, statement, verdict } = result;
  return {
    attributes: { classname: file, name: `${line}: ${statement}`, file, line },
    result: {
      element: elementOf(result),
      message: verdict === 'supported' ? undefined : (verdict ?? 'error'),
      text: explain(result).join('\n'),
    },
  };
}

function elementOf({ verdict, failed }: CheckResult) {
  if (verdict === null) return 'error';
  if (failed) return 'failure';
  return verdict === 'supported' ? 'system-out' : 'skipped';
}
