import { escapeUTF8 } from 'entities';
import { harmless } from '../output/index.js';
import { explain, type CheckResult } from './results.js';

/** XML 1.0 cannot hold control characters or noncharacters, even as references. */
const escape = (text: string): string =>
  escapeUTF8(harmless(text.toWellFormed()).replace(/[\ufffe\uffff]/g, '\ufffd'));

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
        `  <testsuite name="${escape(file)}" ${counts(own)}>`,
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
  const [file, outcome] = [escape(result.file), outcomeOf(result)];
  const message = outcome === 'system-out' ? '' : ` message="${result.verdict ?? 'error'}"`;
  return [
    `    <testcase classname="${file}" name="${result.line}: ${escape(result.statement)}" file="${file}" line="${result.line}">`,
    `      <${outcome}${message}>${escape(explain(result).join('\n'))}</${outcome}>`,
    '    </testcase>',
  ].join('\n');
}
