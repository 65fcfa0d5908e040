import { oneLine, style } from '../output/index.js';
import { explain, summarise, type CheckResult } from './results.js';

const LABELS = {
  supported: style.green('supported'),
  contradicted: style.red('contradicted'),
  not_enough_evidence: style.yellow('not_enough_evidence'),
};

export function formatText(results: CheckResult[]): string {
  if (results.length === 0) return 'No statements to check.';
  const { statements, supported, contradicted, notEnoughEvidence, errors } = summarise(results);
  return [
    ...results.flatMap((result) => [
      `${oneLine(result.file)}:${result.line}: ${result.verdict ? LABELS[result.verdict] : style.red('error')}: ${oneLine(result.statement)}`,
      ...explain(result).map((line) => style.dim(`    ${oneLine(line)}`)),
    ]),
    '',
    `${statements} checked: ${supported} supported, ${contradicted} contradicted, ${notEnoughEvidence} without enough evidence` +
      (errors > 0 ? `, ${errors} with an error.` : '.'),
  ].join('\n');
}
