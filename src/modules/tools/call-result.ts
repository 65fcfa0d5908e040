import type { ToolOutcome } from '../planners/index.js';

/** `failed` means that the call certainly had no effect. Anything less certain is `unknown`. */
export type CallResult =
  { status: 'succeeded'; output: unknown } | { status: 'failed' | 'unknown'; code: string };

/** What may be learnt about a call afterwards: also that it never arrived. */
export type Settlement = CallResult | { status: 'absent' };

/** As the planner is told it. Nothing that a failing tool said is passed on. */
export function outcomeOf(result: CallResult): ToolOutcome {
  if (result.status === 'succeeded') return result;
  return { status: 'failed', code: result.code, message: 'The call failed.' };
}
