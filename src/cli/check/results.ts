import type { Report } from '../../modules/artifacts/index.js';
import type { Citation } from '../../modules/corpus/index.js';

export type Verdict = NonNullable<Report['verdict']>;

export interface CheckResult {
  file: string;
  line: number;
  endLine: number;
  statement: string;
  /** Null when the statement could not be checked. */
  verdict: Verdict | null;
  /** Whether this result fails the check. */
  failed: boolean;
  evidence: { text: string; citations: Citation[] }[];
  /** Why there is no verdict, or what limits it. */
  notes: string[];
  taskId: string | null;
}

export interface CheckSummary {
  statements: number;
  supported: number;
  contradicted: number;
  notEnoughEvidence: number;
  errors: number;
}

export function summarise(results: CheckResult[]): CheckSummary {
  const count = (wanted: Verdict | null) =>
    results.filter(({ verdict }) => verdict === wanted).length;
  return {
    statements: results.length,
    supported: count('supported'),
    contradicted: count('contradicted'),
    notEnoughEvidence: count('not_enough_evidence'),
    errors: count(null),
  };
}

export function exitCodeOf(results: CheckResult[]): 0 | 1 | 4 {
  if (results.some(({ verdict }) => verdict === 'contradicted')) return 4;
  return results.some(({ failed }) => failed) ? 1 : 0;
}

/** The evidence and notes as plain lines, for every format. */
export function explain({ evidence, notes }: CheckResult): string[] {
  const where = ({ documentId, startLine }: Citation) => `${documentId}:${startLine}`;
  return [
    ...evidence.map(({ text, citations }) => `${citations.map(where).join(', ')}: ${text}`),
    ...notes,
  ];
}
