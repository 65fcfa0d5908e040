import { isOutage } from '../../common/database/outage.js';
import { Problem } from '../../common/problem.js';
import { SearchUnavailable } from '../retrieval/index.js';
import { LEASE_EXPIRED, type Transition, type Task } from '../tasks/index.js';

/**
 * Faults that a retry may fix, each with the reason that the caller is given if every attempt
 * fails.
 */
const TRANSIENT_FAULTS = {
  [LEASE_EXPIRED]: 'its worker died or froze',
  RUN_DEADLINE_PASSED: 'the run went past its deadline',
  DEPENDENCY_UNAVAILABLE: 'the documents could not be searched or the database was away',
  EVIDENCE_WITHDRAWN: 'a document that it quoted was erased or closed before the commit',
  WORKER_STOPPING: 'its worker was stopping',
  RELEASE_WITHDRAWN: 'its release was rolled back',
  RUN_SUPERSEDED: 'the task changed under its run',
  INTERNAL_ERROR: 'the run met an unexpected error',
};
export type TransientFault = keyof typeof TRANSIENT_FAULTS;

const FIRST_BACKOFF_MS = 250;
const MAX_BACKOFF_MS = 30_000;
/**
 * This many runs may fail on an unreachable search cluster without using an attempt. With backoff,
 * they take over ten minutes.
 */
const RUNS_IN_SEARCH_OUTAGE = 30;

/** A transient failure: this run ends, and the task may be retried. */
export class RunInterrupted extends Error {
  constructor(
    readonly code: TransientFault,
    options?: ErrorOptions,
  ) {
    super(`The run stopped because ${TRANSIENT_FAULTS[code]}.`, options);
  }
}

/**
 * A permanent failure: a retry would fail the same way, so the task fails. The message tells the
 * caller what to do.
 */
class RunRefused extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export type RunFailure = RunInterrupted | RunRefused;

export function failureOf(error: unknown): RunFailure {
  if (error instanceof RunInterrupted || error instanceof RunRefused) return error;
  if (error instanceof Problem && error.status < 500)
    return new RunRefused(error.code, error.message);
  return new RunInterrupted(isOutage(error) ? 'DEPENDENCY_UNAVAILABLE' : 'INTERNAL_ERROR', {
    cause: error,
  });
}

/**
 * Chooses between a retry and failure, for a failed run that has no side effect of unknown outcome.
 */
export function transitionAfter(
  failure: RunFailure,
  { attempt, failedAttempts }: Pick<Task, 'attempt' | 'failedAttempts'>,
  { maxAttempts, backsOff }: { maxAttempts: number; backsOff: boolean },
): Transition {
  if (failure instanceof RunRefused)
    return { kind: 'fail', code: failure.code, message: failure.message };
  const { code } = failure;
  if (code === 'WORKER_STOPPING' || code === 'RELEASE_WITHDRAWN')
    return { kind: 'requeue', code, delayMs: 0, usesAttempt: false };
  if (failure.cause instanceof SearchUnavailable && attempt <= RUNS_IN_SEARCH_OUTAGE)
    return { kind: 'requeue', code, delayMs: backOffAfter(attempt - 1), usesAttempt: false };
  if (failedAttempts + 1 < maxAttempts) {
    const delayMs = backsOff ? backOffAfter(failedAttempts) : 0;
    return { kind: 'requeue', code, delayMs, usesAttempt: true };
  }
  return {
    kind: 'fail',
    code: code === 'DEPENDENCY_UNAVAILABLE' ? code : 'ATTEMPTS_EXHAUSTED',
    message:
      `All ${maxAttempts} attempts failed, the last because ${TRANSIENT_FAULTS[code]}. ` +
      'Ask again with a new idempotency key, and if that fails too, give the task id to an operator.',
  };
}

function backOffAfter(failures: number): number {
  return Math.min(FIRST_BACKOFF_MS * 2 ** failures, MAX_BACKOFF_MS);
}
