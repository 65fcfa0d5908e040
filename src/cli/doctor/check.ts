import { OperatorError } from '../../common/operator-error.js';

export interface Check {
  name: string;
  status: 'ok' | 'warning' | 'failed';
  detail: string;
}

/** `fault` is what to do about it, if anything is wrong. */
export function check(
  name: string,
  sound: string,
  fault: string | false | undefined,
  severity: Check['status'] = 'failed',
): Check {
  return fault ? { name, status: severity, detail: fault } : { name, status: 'ok', detail: sound };
}

/** Makes what would stop the start into a failed check, so that the other checks still run. */
export async function attempt(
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
