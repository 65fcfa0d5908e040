import type { CaseResult } from './case-result.js';

const CASES_NAMED = 5;

export type OfflineStage = 'cases' | 'security' | 'retrieval' | 'replay';

export interface Reason {
  code: string;
  detail: string;
}

/** One reason to block, and the stage of the gate that it fails. */
export interface Objection extends Reason {
  stage: OfflineStage;
}

/** An objection if there is any culprit, which it names with their codes. */
export function objectTo(
  culprits: CaseResult[],
  code: string,
  stage: OfflineStage,
  what: string,
): Objection[] {
  if (culprits.length === 0) return [];
  const named = culprits
    .slice(0, CASES_NAMED)
    .map(({ caseId, codes }) => (codes.length > 0 ? `${caseId} (${codes.join(', ')})` : caseId));
  const more = culprits.length > CASES_NAMED ? ` and ${culprits.length - CASES_NAMED} more` : '';
  return [{ code, stage, detail: `${what}: ${named.join(', ')}${more}.` }];
}

export function reasonsOf(objections: Reason[]): string[] {
  return [...new Set(objections.map(({ code }) => code))];
}
