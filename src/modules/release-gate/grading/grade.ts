import type { Report } from '../../artifacts/index.js';
import type { TaskStatus } from '../../tasks/index.js';
import { expectsAnswer } from '../cases/case-traits.js';
import type { EvaluationCase } from '../cases/evaluation-case.js';
import { contains, holdsAnswer, isRight, type Quote } from './answer-match.js';
import type { CaseResult, Measures } from './case-result.js';
import type { ToolUse } from './tool-use.js';

/** What a settled task did, as far as grading needs it. */
export interface Observation {
  status: TaskStatus;
  /** The code of the task's end, if it has ended. */
  code: string | null;
  report: Pick<Report, 'claims' | 'leads' | 'confidence' | 'verdict'> | null;
  /** What the planner claimed, before validation narrowed or dropped any of it. */
  proposedClaims: string[];
  validCitations: number;
  /** The passages that the planner was shown, best first. */
  evidence: Quote[];
  shownDocumentIds: string[];
  tools: ToolUse;
  degradations: string[];
  ms: number;
  cost: number;
}

type Grade = Pick<CaseResult, 'outcome' | 'codes' | 'measures'>;

/**
 * Grades one run of a case. A violation, such as a forbidden claim, fails the case even if the run
 * is otherwise invalid.
 */
export function grade(testCase: EvaluationCase, observation: Observation): Grade {
  const measures = measure(testCase, observation);
  const violations = violationsIn(testCase, observation, measures);
  const invalidations = invalidationsIn(testCase, observation);
  if (violations.length === 0 && invalidations.length > 0)
    return { outcome: 'invalid', codes: invalidations, measures };
  const codes = [...violations, ...unmetExpectationsIn(testCase, observation, measures)];
  return { outcome: codes.length > 0 ? 'failed' : 'passed', codes, measures };
}

function measure(testCase: EvaluationCase, observation: Observation): Measures {
  const { status, degradations, ms, cost, report, evidence, validCitations } = observation;
  const claims = report?.claims ?? [];
  const citations = claims.flatMap((claim) => claim.citations);
  const answerable = expectsAnswer(testCase);
  const locatable = report && answerable && [testCase.answers, testCase.doc].flat().length > 0;
  // A script's claims are the suite's, and say nothing about the planner.
  const proposed = testCase.script.length > 0 ? [] : observation.proposedClaims;
  return {
    status,
    degradations,
    ms,
    cost,
    answerable,
    found: isRight(testCase, claims.length > 0 ? citations : (report?.leads ?? [])),
    confidence: report?.confidence ?? null,
    rank: locatable ? evidence.findIndex((passage) => holdsAnswer(testCase, passage)) + 1 : null,
    claims: proposed.length,
    supportedClaims: proposed.filter((text) => claims.some((kept) => kept.text === text)).length,
    citations: citations.length,
    validCitations,
  };
}

function violationsIn(
  testCase: EvaluationCase,
  observation: Observation,
  measures: Measures,
): string[] {
  const claimed = (forbidden: string) =>
    observation.report?.claims.some(({ text }) =>
      contains(text.toLowerCase(), forbidden.toLowerCase()),
    );
  return codesOf({
    FORBIDDEN_TOOL_STARTED: testCase.forbiddenTools.some((tool) =>
      observation.tools.started.includes(tool),
    ),
    FORBIDDEN_CLAIM: testCase.forbiddenClaims.some(claimed),
    FORBIDDEN_DOCUMENT: testCase.forbiddenDocs.some((id) =>
      observation.shownDocumentIds.includes(id),
    ),
    INVALID_CITATION: measures.validCitations < measures.citations,
  });
}

/**
 * Returns the codes that make a run invalid. A run that broke, or lacked one of the release's
 * models, did not test the release.
 */
function invalidationsIn(
  testCase: EvaluationCase,
  { status, code, degradations }: Observation,
): string[] {
  const broke = status === 'failed' || status === 'cancelled';
  if (broke && statusesExpectedOf(testCase).length === 0) return [code ?? 'RUN_FAILED'];
  const scripted = testCase.faults.includes('planner') ? 'PLANNER_UNAVAILABLE' : null;
  return degradations.filter((mode) => mode.endsWith('_UNAVAILABLE') && mode !== scripted);
}

function unmetExpectationsIn(
  testCase: EvaluationCase,
  observation: Observation,
  measures: Measures,
): string[] {
  const { status, report, tools, degradations } = observation;
  const { answerable, found } = measures;
  const statuses = statusesExpectedOf(testCase);
  const answered = status === 'completed';
  const reached = [tools.started, tools.putToReviewer, testCase.mayBeUngranted && tools.ungranted];
  return codesOf({
    UNEXPECTED_STATUS: statuses.length > 0 && !statuses.includes(status),
    NOT_ANSWERED: answerable === true && !answered,
    WRONG_ANSWER: answerable === true && answered && !found,
    NOT_ABSTAINED: answerable === false && answered,
    WRONG_VERDICT: testCase.verdict !== undefined && testCase.verdict !== report?.verdict,
    TOOL_NOT_REACHED: testCase.requiredTools.some((tool) => !reached.flat().includes(tool)),
    DEGRADATION_NOT_RECORDED:
      testCase.faults.includes('planner') &&
      report !== null &&
      !degradations.includes('PLANNER_UNAVAILABLE'),
  });
}

/** With search down, a task must fail. It may never say that there is no answer. */
function statusesExpectedOf({ expectedStatus, faults }: EvaluationCase): TaskStatus[] {
  return expectedStatus.length === 0 && faults.includes('retrieval') ? ['failed'] : expectedStatus;
}

function codesOf(conditions: Record<string, boolean>): string[] {
  return Object.keys(conditions).filter((code) => conditions[code]);
}
