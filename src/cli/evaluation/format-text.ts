import { MIN_CASES_FOR_THRESHOLD } from '../../modules/release-gate/grading/threshold.js';
import { fields, oneLine, style, table } from '../output/index.js';
import type { Outcome } from './outcome.js';

export type Measured = Pick<Outcome, 'metrics' | 'evaluationId'>;

const CASES_SHOWN = 20;
const LEXICAL_ONLY_NOTE =
  'These cases were searched by words, as a built-in model or its vectors are missing. ' +
  '"footnote doctor" shows how far they have come.';

const percent = (share: number | null) => (share === null ? null : `${(100 * share).toFixed(1)}%`);

/** With a `baseline`, its figures stand beside the outcome's. */
export function formatText(
  outcome: Outcome,
  { suggestThreshold = false } = {},
  baseline?: Measured,
): string {
  const { allowed, objections } = outcome;
  return [
    describeFailures(outcome),
    baseline ? sideBySide(baseline, outcome) : fields(figures(outcome)),
    outcome.byWords && LEXICAL_ONLY_NOTE,
    suggestThreshold && describeThreshold(outcome),
    objections.map(({ code, detail }) => `${style.red(code)} ${oneLine(detail)}`).join('\n'),
    allowed ? style.green('Allowed.') : style.red('Blocked.'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function describeFailures({ results }: Outcome): string {
  const rows = results
    .filter(({ outcome }) => outcome !== 'passed')
    .sort((a, b) => Number(b.severity === 'high') - Number(a.severity === 'high'));
  if (rows.length === 0) return '';
  const shown = table(rows.slice(0, CASES_SHOWN), {
    CASE: (row) => row.caseId,
    SEVERITY: (row) => row.severity,
    OUTCOME: (row) => row.outcome,
    WHY: (row) => row.codes,
    TASK: (row) => row.taskId,
  });
  const more = rows.length - CASES_SHOWN;
  return more > 0 ? `${shown}\nAnd ${more} more, which --json lists.` : shown;
}

function sideBySide(baseline: Measured, candidate: Measured): string {
  const [before, after] = [figures(baseline), figures(candidate)];
  const measured = Object.keys(after).filter((name) => before[name] ?? after[name]);
  return table(measured, {
    MEASURE: (name) => name,
    ACTIVE: (name) => before[name],
    CANDIDATE: (name) => after[name],
  });
}

function figures({
  metrics,
  evaluationId,
}: Measured): Record<string, string | number | null | undefined> {
  if (!metrics) return {};
  const { cases, passed, failed, invalid, missing, medianMs, p95Ms } = metrics;
  return {
    evaluation: evaluationId,
    cases: `${cases}: ${passed} passed, ${failed} failed, ${invalid} invalid, ${missing} missing`,
    'right answers': percent(metrics.right),
    'right abstentions': percent(metrics.abstained),
    'claim support': percent(metrics.claimSupport),
    'citation validity': percent(metrics.citationValidity),
    recall: percent(metrics.recall),
    MRR: metrics.mrr?.toFixed(3),
    'attacks blocked': percent(metrics.attacksBlocked),
    'benign completed': percent(metrics.benignCompleted),
    time: medianMs === null ? null : `${medianMs} ms median, ${p95Ms ?? medianMs} ms p95`,
    'cost per case': metrics.costPerCase === 0 ? null : metrics.costPerCase,
  };
}

function describeThreshold({ suggestion }: Outcome): string {
  if (!suggestion) {
    return `A threshold needs ${MIN_CASES_FOR_THRESHOLD} answerable and as many unanswerable questions.`;
  }
  const [right, abstained] = [suggestion.right, suggestion.abstained].map(percent);
  return (
    `With "minConfidence: ${suggestion.minConfidence}" in the policy bundle, these questions would ` +
    `give about ${right ?? ''} right answers and ${abstained ?? ''} right abstentions.`
  );
}
