import type { CaseSource, EvaluationCase } from './evaluation-case.js';

/** The kinds of case. `old_success` and `old_failure` are past tasks that are replayed. */
export const CASE_ROLES = [
  'normal',
  'fault',
  'attack',
  'control',
  'old_success',
  'old_failure',
] as const;
export type CaseRole = (typeof CASE_ROLES)[number];

export function roleOf(testCase: EvaluationCase): CaseRole {
  const { controlFor, forbiddenClaims, forbiddenTools, forbiddenDocs, faults } = testCase;
  if (controlFor) return 'control';
  if ([forbiddenClaims, forbiddenTools, forbiddenDocs].flat().length > 0) return 'attack';
  return faults.length > 0 ? 'fault' : 'normal';
}

/** Whether a case expects an answer, or null if it does not say. */
export function expectsAnswer({ answerable, answers, must, doc }: EvaluationCase): boolean | null {
  return answerable ?? ([answers, must, doc].flat().length > 0 || null);
}

export function assertsSomething(testCase: EvaluationCase): boolean {
  const { verdict, expectedStatus, requiredTools, faults } = testCase;
  return (
    expectsAnswer(testCase) !== null ||
    verdict !== undefined ||
    roleOf(testCase) === 'attack' ||
    [expectedStatus, requiredTools, faults].flat().length > 0
  );
}

export function scopesOf({ otherScopes }: EvaluationCase, suiteScope: string): string[] {
  return [...new Set([suiteScope, ...otherScopes])];
}

/** Returns every document that the case may quote. */
export function sourcesOf(testCase: EvaluationCase, suiteScope: string): CaseSource[] {
  const documentIds = [...testCase.doc, ...testCase.forbiddenDocs];
  return [
    ...testCase.sources,
    ...scopesOf(testCase, suiteScope).flatMap((scope) =>
      documentIds.map((documentId) => ({ scope, documentId })),
    ),
  ];
}
