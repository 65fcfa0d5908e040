import { DAY, HOUR, MINUTE } from '../../common/durations.js';

/** How far back each chart goes, and the time that one of its points covers. */
export const PERIODS = {
  hour: { lengthMs: HOUR, stepMs: MINUTE },
  day: { lengthMs: DAY, stepMs: 15 * MINUTE },
  week: { lengthMs: 7 * DAY, stepMs: 2 * HOUR },
  month: { lengthMs: 30 * DAY, stepMs: 6 * HOUR },
};
export type Period = keyof typeof PERIODS;
export const PERIOD_NAMES = Object.keys(PERIODS) as Period[];

/** A time range in epoch milliseconds, from `start` up to but not including `end`. */
export interface Span {
  start: number;
  end: number;
}

export function roundDown(time: number, stepMs: number): number {
  return Math.floor(time / stepMs) * stepMs;
}

/** Returns the period's range, whose last step contains `now`. */
export function spanOf(period: Period, now: number): Span {
  const { lengthMs, stepMs } = PERIODS[period];
  const end = roundDown(now, stepMs) + stepMs;
  return { start: end - lengthMs, end };
}
