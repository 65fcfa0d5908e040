import { isUnreliable, reliability, type Sample } from './comparison.js';
import { failed, passed, running, type StageOutcome } from './stages.js';

/**
 * The z-score for one-sided 99.5% confidence. It is strict because the test is repeated every few
 * seconds.
 */
const Z_99_5 = 2.58;
/** Against a baseline with no failures, even a single failure would look significant. */
const MIN_UNRELIABLE_TASKS = 3;

/**
 * The live tasks of one release since the canary began. `known` is false while a task has no
 * outcome.
 */
export type Traffic = (Sample & { known: boolean })[];

interface CanaryState {
  /** Oldest first. */
  candidate: Traffic;
  baseline: Traffic;
  requiredTasks: number;
  isOutOfTime: boolean;
}

export const withKnownOutcome = (traffic: Traffic): Sample[] =>
  traffic.filter((task) => task.known);

/**
 * Decides whether a canary has passed, failed or must go on. It waits for the outcomes of its first
 * tasks, and not of any, so that tasks which hang are counted.
 */
export function judgeCanary(state: CanaryState): StageOutcome {
  const { requiredTasks, isOutOfTime } = state;
  const [candidate, baseline] = [
    withKnownOutcome(state.candidate),
    withKnownOutcome(state.baseline),
  ];
  const comparison = reliability({ source: 'canary', candidate, baseline }, Z_99_5);
  if (
    comparison.verdict === 'regressed' &&
    candidate.filter(isUnreliable).length >= MIN_UNRELIABLE_TASKS
  ) {
    const percent = (share: number | null) => `${Math.round(100 * (share ?? 0))}%`;
    const detail =
      `${percent(comparison.candidate)} of its ${candidate.length} tasks failed, were retried or ` +
      `were degraded, against ${percent(comparison.baseline)} on the active release.`;
    return failed([{ code: 'RELIABILITY_REGRESSION', detail }]);
  }
  const served = withKnownOutcome(state.candidate.slice(0, requiredTasks)).length;
  if (served === requiredTasks) return passed(`It served ${candidate.length} tasks.`);
  const progress = `It has served ${served} of ${requiredTasks} tasks`;
  if (!isOutOfTime) return running(`${progress}.`);
  const detail = `${progress}, and its time is up. Give it a larger share or more time.`;
  return failed([{ code: 'INSUFFICIENT_CANARY_TRAFFIC', detail }]);
}
