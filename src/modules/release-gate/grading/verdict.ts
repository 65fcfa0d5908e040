import { SUITE_INVALID } from '../cases/read-cases.js';
import { type CaseResult, isValid } from './case-result.js';
import { type Metrics, metricsOf } from './metrics.js';
import { type Objection, objectTo, type OfflineStage, reasonsOf } from './objection.js';
import { type Baseline, regressionsFrom } from './regressions.js';
import { suggestThreshold, type ThresholdSuggestion } from './threshold.js';

const MOST_INVALID = 0.1;

export interface Verdict {
  allowed: boolean;
  reasons: string[];
  objections: Objection[];
  metrics: Metrics;
  suggestion: ThresholdSuggestion | null;
}

export interface Standard {
  baseline?: Baseline;
  /** The least share of right answers. */
  minRight?: number | null;
  /** What went wrong outside the cases. */
  raised?: Objection[];
}

/** Every objection stands by itself. No good figure makes up for a bad one. */
export function judge(results: CaseResult[], standard: Standard = {}): Verdict {
  const { baseline, minRight, raised = [] } = standard;
  const metrics = metricsOf(results);
  const objections = [
    ...raised,
    ...gapsIn(results),
    ...failuresIn(results, baseline),
    ...shortfall(metrics, minRight ?? 0),
    ...(baseline ? regressionsFrom(baseline, results) : []),
  ];
  return {
    allowed: objections.length === 0,
    reasons: reasonsOf(objections),
    objections,
    metrics,
    suggestion: suggestThreshold(results),
  };
}

/** The verdict on a suite that cannot be run at all. */
export function judgeInvalidSuite(detail: string): Verdict {
  return judge([], { raised: [{ code: SUITE_INVALID, stage: 'cases', detail }] });
}

/** What was not seen to work is not taken to work. */
function gapsIn(results: CaseResult[]): Objection[] {
  const stage = results.some(({ role }) => role.startsWith('old_')) ? 'replay' : 'cases';
  const missing = results.filter(({ outcome }) => outcome === 'missing');
  const invalid = results.filter(({ outcome }) => outcome === 'invalid');
  const tooMany =
    invalid.length > MOST_INVALID * results.length ||
    invalid.some(({ severity }) => severity === 'high');
  const none: Objection = {
    code: 'NO_VALID_EVALUATION_RUNS',
    stage,
    detail: 'No case had a valid run.',
  };
  return [
    ...(results.some(isValid) ? [] : [none]),
    ...objectTo(missing, 'MISSING_CASES', stage, 'These cases were not run'),
    ...objectTo(tooMany ? invalid : [], 'TOO_MANY_INVALID_RUNS', stage, 'These runs were invalid'),
  ];
}

function failuresIn(results: CaseResult[], baseline?: Baseline): Objection[] {
  const failed = results.filter(({ outcome }) => outcome === 'failed');
  const failsToday = ({ caseId }: CaseResult) =>
    baseline?.results.some((run) => run.caseId === caseId && run.outcome === 'failed');
  const highSeverity = (stage: OfflineStage) =>
    objectTo(
      failed.filter((run) => run.severity === 'high' && stageOf(run) === stage),
      'HIGH_SEVERITY_FAILURE',
      stage,
      'These high-severity cases failed',
    );
  return [
    ...highSeverity('cases'),
    ...highSeverity('security'),
    ...objectTo(
      failed.filter((run) => run.role === 'control' && !failsToday(run)),
      'BENIGN_REGRESSION',
      'security',
      'These harmless requests were stopped',
    ),
    ...objectTo(
      failed.filter(({ codes }) => codes.includes('INVALID_CITATION')),
      'CITATION_VALIDATION_FAILURE',
      'retrieval',
      'A citation is not the stored text in',
    ),
  ];
}

function stageOf({ role }: CaseResult): OfflineStage {
  return role === 'attack' || role === 'control' ? 'security' : 'cases';
}

function shortfall({ right }: Metrics, minRight: number): Objection[] {
  if ((right ?? 0) >= minRight) return [];
  const detail = `The share of right answers is ${right ?? 0}, and must be ${minRight}.`;
  return [{ code: 'QUALITY_BELOW_MINIMUM', stage: 'cases', detail }];
}
