export const DELIVERY_STATUSES = ['pending', 'delivered', 'failed'] as const;
export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];

export const ATTEMPT_ERRORS = [
  'ADDRESS_REFUSED',
  'UNREACHABLE',
  'TIMED_OUT',
  'SECRET_UNAVAILABLE',
] as const;
export type AttemptError = (typeof ATTEMPT_ERRORS)[number];

/** An attempt has a reply's status or an error. */
export interface Attempt {
  responseStatus: number | null;
  error: AttemptError | null;
  retryAfterSeconds?: number;
}

const GONE = 410;
const LONGEST_RETRY_AFTER_SECONDS = 86_400;
/** So that what failed together is not all tried again together. */
const JITTER = 0.1;

/** `waitSeconds` is undefined after the last attempt, and `chance` is random from 0 to 1. */
export function afterAttempt(
  { responseStatus, error, retryAfterSeconds = 0 }: Attempt,
  waitSeconds: number | undefined,
  chance: number,
): { status: DeliveryStatus; delayMs: number | null } {
  if (responseStatus !== null && responseStatus >= 200 && responseStatus < 300)
    return { status: 'delivered', delayMs: null };
  if (waitSeconds === undefined || responseStatus === GONE || error === 'ADDRESS_REFUSED')
    return { status: 'failed', delayMs: null };
  const seconds = Math.max(waitSeconds, Math.min(retryAfterSeconds, LONGEST_RETRY_AFTER_SECONDS));
  return { status: 'pending', delayMs: Math.round(seconds * 1000 * (1 + JITTER * chance)) };
}
