import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import { explain, type CheckResult } from './results.js';

const RULES = {
  contradicted: 'The documents contradict this statement.',
  not_enough_evidence: 'The documents neither support nor contradict this statement.',
  error: 'This statement could not be checked.',
};

/** SARIF 2.1.0. Code scanning shows every result as an alert, so only failures are listed. */
export function formatSarif(results: CheckResult[]): object {
  const rules = Object.entries(RULES).map(([id, text]) => ({ id, shortDescription: { text } }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'Footnote', rules } }, results: results.flatMap(alertOf) }],
  };
}

function alertOf(result: CheckResult): object[] {
  const { file, line, endLine, verdict, statement } = result;
  if (!result.failed || verdict === 'supported') return [];
  const ruleId = verdict ?? 'error';
  // In a SARIF message, brackets make a link and braces a placeholder.
  const text = [RULES[ruleId], statement, ...explain(result)]
    .join('\n')
    .replace(/[[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&');
  const uri = isAbsolute(file)
    ? pathToFileURL(file).href
    : file.split('/').map(encodeURIComponent).join('/');
  const physicalLocation = { artifactLocation: { uri }, region: { startLine: line, endLine } };
  return [{ ruleId, level: 'error', message: { text }, locations: [{ physicalLocation }] }];
}
