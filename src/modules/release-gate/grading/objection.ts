import type { CaseResult } from './case-result.js';

const MAX_CASES_NAMED = 5;

export type OfflineStage = 'cases' | 'security' | 'retrieval' | 'replay';

export interface Reason {
  code: string;
  detail: string;
}

/** One reason to block, and the stage of the gate that it fails. */
export interface Objection extends Reason {
  stage: OfflineStage;
}

/**
 * Returns an objection that names the first few cases and their codes, or none if there are no
 * cases.
 */
export function objectionFor(
  cases: CaseResult[],
  code: string,
  stage: OfflineStage,
  what: string,
): Objection[] {
  if (cases.length === 0) return [];
  const named = cases
    .slice(0, MAX_CASES_NAMED)
    .map(({ caseId, codes }) => (codes.length > 0 ? `${caseId} (${codes.join(', ')})` : caseId));
  const more = cases.length > MAX_CASES_NAMED ? ` and ${cases.length - MAX_CASES_NAMED} more` : '';
  return [{ code, stage, detail: `${what}: ${named.join(', ')}${more}.` }];
}

export function reasonsOf(objections: Reason[]): string[] {
  return [...new Set(objections.map(({ code }) => code))];
}
