import { OperatorError } from '../../common/operator-error.js';

export interface Check {
  name: string;
  status: 'ok' | 'warning' | 'failed';
  detail: string;
}

/**
 * Builds a check's result. It passes with `okDetail` unless there is a `fault`, which says what to
 * do.
 */
export function check(
  name: string,
  okDetail: string,
  fault: string | false | undefined,
  severity: Check['status'] = 'failed',
): Check {
  return fault
    ? { name, status: severity, detail: fault }
    : { name, status: 'ok', detail: okDetail };
}

/** Turns an `OperatorError` into a failed check, so that the other checks still run. */
export async function guardChecks(
  name: string,
  checks: () => Check[] | Promise<Check[]>,
): Promise<Check[]> {
  try {
    return await checks();
  } catch (error) {
    if (!(error instanceof OperatorError)) throw error;
    return [{ name, status: 'failed', detail: error.message }];
  }
}
