import type { ToolOutcome } from '../planners/index.js';

/** `failed` means that the call certainly had no effect. Anything less certain is `unknown`. */
export type CallResult =
  { status: 'succeeded'; output: unknown } | { status: 'failed' | 'unknown'; code: string };

/** The final outcome of a call. `absent` means that it never reached the tool. */
export type Settlement = CallResult | { status: 'absent' };

/** The outcome as the planner sees it. A failing tool's own message is never passed on. */
export function outcomeOf(result: CallResult): ToolOutcome {
  if (result.status === 'succeeded') return result;
  return { status: 'failed', code: result.code, message: 'The call failed.' };
}
