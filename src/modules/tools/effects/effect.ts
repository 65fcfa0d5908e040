import { fingerprint } from '../../../common/hashing.js';
import type { CallResult } from '../call-result.js';

/**
 * An effect is `unknown` from the moment that its intent is recorded. `absent` means that the
 * call is known never to have arrived, so it may be made again.
 */
export type EffectStatus = 'unknown' | 'succeeded' | 'failed' | 'absent';

/** The same in every attempt of the task. */
export function effectToken(taskId: string, step: number): string {
  return `effect-${fingerprint([taskId, step]).slice(0, 32)}`;
}

/**
 * The recorded result for a known token, or null if the call may be made. A run normally resumes
 * from its journal, which holds the output, and does not get this far.
 */
export function answerFromLedger(
  recorded: { status: EffectStatus; code: string | null; requestSha256: string },
  requestSha256: string,
): CallResult | null {
  const { status, code } = recorded;
  if (recorded.requestSha256 !== requestSha256) {
    return { status: status === 'unknown' ? status : 'failed', code: 'EFFECT_TOKEN_CONFLICT' };
  }
  if (status === 'absent') return null;
  return status === 'succeeded' ? { status, output: null } : { status, code: code ?? 'NO_REPLY' };
}
