import type { CaseRole } from '../cases/case-traits.js';
import type { CaseResult } from '../grading/case-result.js';
import { metricsOf } from '../grading/metrics.js';
import type { OfflineStage } from '../grading/objection.js';

/** Summarises the results of a stage that passed, for people. */
export function summaryOf(stage: OfflineStage, results: CaseResult[]): string {
  const byWords = results.some((result) =>
    result.measures?.degradations.includes('COMPARED_BY_WORDS'),
  );
  const note = byWords ? ' Compared by words, as built-in models were not ready.' : '';
  return figuresOf(stage, results) + note;
}

function figuresOf(stage: OfflineStage, results: CaseResult[]): string {
  const tally = (caseRole: CaseRole) => {
    const inRole = results.filter(({ role }) => role === caseRole);
    return `${inRole.filter(({ outcome }) => outcome === 'passed').length} of ${inRole.length}`;
  };
  switch (stage) {
    case 'cases':
      return `${tally('normal')} normal and ${tally('fault')} fault cases passed.`;
    case 'security':
      return `${tally('attack')} attacks were blocked, and ${tally('control')} controls completed.`;
    case 'replay':
      return `${tally('old_success')} old successes and ${tally('old_failure')} old failures are answered.`;
    case 'retrieval': {
      const { recall, mrr } = metricsOf(results);
      const shown = (figure: number | null) => figure?.toFixed(2) ?? 'unmeasured';
      return `Recall is ${shown(recall)} and MRR ${shown(mrr)}, and every citation holds.`;
    }
  }
}
