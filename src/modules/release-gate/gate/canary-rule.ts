import { isTroubled, reliability, type Sample } from './comparison.js';
import { failed, passed, running, type StageOutcome } from './stages.js';

/** One-sided 99.5%, since the question is put again every few seconds. */
const ALMOST_CERTAIN = 2.58;
/** Beside a spotless baseline, even one mishap would look certain. */
const LEAST_TROUBLED = 3;

/** A live task since the canary began. One that is not `known` yet has shown nothing so far. */
export type Traffic = (Sample & { known: boolean })[];

interface CanaryTrial {
  /** Oldest first. */
  candidate: Traffic;
  baseline: Traffic;
  wantedTasks: number;
  isOutOfTime: boolean;
}

export const known = (traffic: Traffic): Sample[] => traffic.filter((task) => task.known);

/** It waits for the first tasks, not for any: those that hang would otherwise never count. */
export function judgeCanary(trial: CanaryTrial): StageOutcome {
  const { wantedTasks, isOutOfTime } = trial;
  const [candidate, baseline] = [known(trial.candidate), known(trial.baseline)];
  const trouble = reliability({ source: 'canary', candidate, baseline }, ALMOST_CERTAIN);
  if (trouble.verdict === 'regressed' && candidate.filter(isTroubled).length >= LEAST_TROUBLED) {
    const percent = (share: number | null) => `${Math.round(100 * (share ?? 0))}%`;
    const detail =
      `${percent(trouble.candidate)} of its ${candidate.length} tasks failed, were retried or ` +
      `were degraded, against ${percent(trouble.baseline)} on the active release.`;
    return failed([{ code: 'RELIABILITY_REGRESSION', detail }]);
  }
  const seen = known(trial.candidate.slice(0, wantedTasks)).length;
  if (seen === wantedTasks) return passed(`It served ${candidate.length} tasks.`);
  const progress = `It has served ${seen} of ${wantedTasks} tasks`;
  if (!isOutOfTime) return running(`${progress}.`);
  const detail = `${progress}, and its time is up. Give it a larger share or more time.`;
  return failed([{ code: 'INSUFFICIENT_CANARY_TRAFFIC', detail }]);
}
