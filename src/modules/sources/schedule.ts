import { DAY, HOUR, MINUTE } from '../../common/durations.js';

export const DEFAULT_SCHEDULE = 'daily';
export const SCHEDULE = /^(hourly|daily|weekly|manual|[1-9]\d{0,2}[mhd])$/;
export const SCHEDULE_RULE =
  'must be hourly, daily, weekly, manual or a time such as 30m, 6h or 2d';

const NAMED: Partial<Record<string, number>> = { hourly: HOUR, daily: DAY, weekly: 7 * DAY };
const UNITS: Partial<Record<string, number>> = { m: MINUTE, h: HOUR, d: DAY };
const FIRST_RETRY_MS = 5 * MINUTE;

/**
 * The wait before a source's next sync, or null if it syncs only when asked. After a failure the
 * wait is short, and it grows back to the schedule's with each further one.
 */
export function waitMs(schedule: string, failures = 0): number | null {
  if (schedule === 'manual') return null;
  const interval = NAMED[schedule] ?? parseInt(schedule) * (UNITS[schedule.slice(-1)] ?? DAY);
  return failures === 0 ? interval : Math.min(interval, FIRST_RETRY_MS * 4 ** (failures - 1));
}
