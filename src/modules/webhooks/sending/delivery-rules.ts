import { DAY, SECOND } from '../../../common/durations.js';

export const DELIVERY_STATUSES = ['pending', 'delivered', 'failed'] as const;
export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];

export const ATTEMPT_ERRORS = [
  'ADDRESS_REFUSED',
  'UNREACHABLE',
  'TIMED_OUT',
  'SECRET_UNAVAILABLE',
  'WEBHOOK_DISABLED',
] as const;
export type AttemptError = (typeof ATTEMPT_ERRORS)[number];

/** The outcome of one attempt, which has either a response status or an error. */
export interface Attempt {
  responseStatus: number | null;
  error: AttemptError | null;
  retryAfterMs?: number;
}

/** The reply with which a receiver asks for no more events. */
export const GONE = 410;
const MAX_RETRY_AFTER_MS = DAY;
/**
 * The largest share that is added to a wait at random, so that deliveries which failed together are
 * not all retried together.
 */
const JITTER = 0.1;

/**
 * Decides a delivery's status and the delay before its next attempt. `waitSeconds` is undefined
 * after the last attempt, and `random` is from 0 to 1.
 */
export function stateAfterAttempt(
  { responseStatus, error, retryAfterMs = 0 }: Attempt,
  waitSeconds: number | undefined,
  random: number,
): { status: DeliveryStatus; delayMs: number | null } {
  if (responseStatus !== null && responseStatus >= 200 && responseStatus < 300)
    return { status: 'delivered', delayMs: null };
  const isFinal =
    responseStatus === GONE || error === 'WEBHOOK_DISABLED' || error === 'ADDRESS_REFUSED';
  if (waitSeconds === undefined || isFinal) return { status: 'failed', delayMs: null };
  const ms = Math.max(waitSeconds * SECOND, Math.min(retryAfterMs, MAX_RETRY_AFTER_MS));
  return { status: 'pending', delayMs: Math.round(ms * (1 + JITTER * random)) };
}
