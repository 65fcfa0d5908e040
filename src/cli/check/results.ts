import type { Schema } from '../client/index.js';
import { BAD_VERDICT, FAILED } from '../exit-codes.js';

export type Verdict = NonNullable<Schema<'Report'>['verdict']>;

export interface CheckResult {
  file: string;
  line: number;
  endLine: number;
  statement: string;
  /** Null when the statement could not be checked. */
  verdict: Verdict | null;
  /** How sure a `supported` or `contradicted` verdict is, from 0 to 1. */
  confidence: number | null;
  /** Whether this result fails the check. */
  failed: boolean;
  evidence: { text: string; citations: Schema<'Citation'>[] }[];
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
  const count = (expected: Verdict | null) =>
    results.filter(({ verdict }) => verdict === expected).length;
  return {
    statements: results.length,
    supported: count('supported'),
    contradicted: count('contradicted'),
    notEnoughEvidence: count('not_enough_evidence'),
    errors: count(null),
  };
}

export function exitCodeOf(results: CheckResult[]): number {
  if (results.some(({ verdict }) => verdict === 'contradicted')) return BAD_VERDICT;
  return results.some(({ failed }) => failed) ? FAILED : 0;
}

/** The evidence and notes as plain lines, for every format. */
export function explain({ evidence, confidence, notes }: CheckResult): string[] {
  const where = ({ documentId, startLine }: Schema<'Citation'>) => `${documentId}:${startLine}`;
  return [
    ...evidence.map(({ text, citations }) => `${citations.map(where).join(', ')}: ${text}`),
    ...(confidence === null ? [] : [`Confidence: ${confidence.toFixed(2)}`]),
    ...notes,
  ];
}
