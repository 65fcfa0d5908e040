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

/** What was measured of one run. */
export interface Measures {
  status: TaskStatus;
  degradations: string[];
  ms: number;
  cost: number;
  /** Whether the case expects an answer, or null if it does not say. */
  answerable: boolean | null;
  /** Whether the report's quotes, or its leads if it has no answer, hold the expected answer. */
  found: boolean;
  confidence: number | null;
  /**
   * The rank, from 1, of the first passage of the evidence that holds the answer. Zero if none
   * does.
   */
  rank: number | null;
  claims: number;
  supportedClaims: number;
  citations: number;
  validCitations: number;
}

/**
 * The result of one case. It holds no text, so it outlives an erasure and any operator may read it.
 */
export interface CaseResult extends CaseIdentity {
  outcome: (typeof OUTCOMES)[number];
  /** The reasons why the case did not pass. */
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

/**
 * Names a run's mode: its set of degradations, or `normal`. Runs are compared only within one mode.
 */
export function modeOf({ degradations }: Pick<Measures, 'degradations'>): string {
  return degradations.toSorted().join('+') || 'normal';
}
