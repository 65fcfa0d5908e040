import { escapeXml } from '../output/xml.js';
import { explain, type CheckResult } from './results.js';

function outcomeOf({
  verdict,
  failed,
}: CheckResult): 'error' | 'failure' | 'skipped' | 'system-out' {
  if (verdict === null) return 'error';
  if (failed) return 'failure';
  return verdict === 'supported' ? 'system-out' : 'skipped';
}

/** One suite for each file, and one test case for each statement. */
export function asJunit(results: CheckResult[]): string {
  const files = [...new Set(results.map(({ file }) => file))];
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="footnote check" ${counts(results)}>`,
    ...files.flatMap((file) => {
      const own = results.filter((result) => result.file === file);
      return [
        `  <testsuite name="${escapeXml(file)}" ${counts(own)}>`,
        ...own.map(testCase),
        '  </testsuite>',
      ];
    }),
    '</testsuites>',
  ].join('\n');
}

function counts(results: CheckResult[]): string {
  const count = (outcome: string) =>
    results.filter((result) => outcomeOf(result) === outcome).length;
  return `tests="${results.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}"`;
}

function testCase(result: CheckResult): string {
  const [file, outcome] = [escapeXml(result.file), outcomeOf(result)];
  const message = outcome === 'system-out' ? '' : ` message="${result.verdict ?? 'error'}"`;
  return [
    `    <testcase classname="${file}" name="${result.line}: ${escapeXml(result.statement)}" file="${file}" line="${result.line}">`,
    `      <${outcome}${message}>${escapeXml(explain(result).join('\n'))}</${outcome}>`,
    '    </testcase>',
  ].join('\n');
}
