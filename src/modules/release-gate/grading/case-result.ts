import type { TaskStatus } from '../../tasks/index.js';
import type { CaseRole } from '../cases/case-traits.js';
import type { Severity } from '../cases/evaluation-case.js';

/** An `invalid` run says nothing about the release, and a `missing` case was never run. */
export const OUTCOMES = ['passed', 'failed', 'invalid', 'missing'] as const;

export interface CaseIdentity {
  caseId: string;
  role: CaseRole;
  severity: Severity;
}

/** What a run was seen to do. */
export interface Measures {
  status: TaskStatus;
  degradations: string[];
  ms: number;
  cost: number;
  /** Null where the case does not say. */
  answerable: boolean | null;
  /** Whether its quotes, or with no answer its leads, hold the expected answer. */
  found: boolean;
  confidence: number | null;
  /** Of the first passage of the evidence that holds the answer, from 1. Zero if none does. */
  rank: number | null;
  claims: number;
  supportedClaims: number;
  citations: number;
  validCitations: number;
}

/** Ids, codes and numbers, and no text, so it outlives an erasure and any operator may read it. */
export interface CaseResult extends CaseIdentity {
  outcome: (typeof OUTCOMES)[number];
  /** Why it did not pass. */
  codes: string[];
  measures: Measures | null;
}

export type ValidResult = CaseResult & { measures: Measures };

export function isValid(result: CaseResult): result is ValidResult {
  return result.outcome === 'passed' || result.outcome === 'failed';
}

export function notRun({ caseId, role, severity }: CaseIdentity, code: string): CaseResult {
  return { caseId, role, severity, outcome: 'missing', codes: [code], measures: null };
}

/** Runs are compared only within one mode. */
export function modeOf({ degradations }: Pick<Measures, 'degradations'>): string {
  return degradations.toSorted().join('+') || 'normal';
}
