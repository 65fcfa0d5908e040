import { exchange } from '../../../common/http/exchange.js';
import { retryAfterMs } from '../../../common/http/retry-after.js';
import { parseJson } from '../../../common/untrusted-json.js';
import type { ModelFailure } from '../model-failure.js';
import {
  failureOf,
  type ModelServer,
  ROLES,
  unreachable,
  unreadableReply,
} from './model-server.js';

type Answer =
  { reply: unknown; failure?: undefined } | { failure: ModelFailure; retryAfterMs?: number };

/** One request. It never rejects. */
export async function askServer(
  { role, url, key }: ModelServer,
  body: object,
  signal: AbortSignal,
): Promise<Answer> {
  const { path, maxReplyBytes } = ROLES[role];
  const result = await exchange(new URL(url + path), {
    headers: { accept: 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
    body: JSON.stringify(body, wellFormed),
    maxReplyBytes,
    signal,
    pooled: true,
  });
  if (result.kind !== 'answered') return { failure: unreachable(role, result.code) };
  if (!result.body) return { failure: unreadableReply(role, `is over ${maxReplyBytes} bytes`) };
  const text = new TextDecoder().decode(result.body);
  if (result.status >= 300) {
    const failure = failureOf(role, result.status, text);
    return { failure, retryAfterMs: retryAfterMs(result.headers, Date.now()) };
  }
  const reply = parseJson(text);
  return reply === undefined ? { failure: unreadableReply(role, 'is not JSON') } : { reply };
}

/** Cutting text to length can split a surrogate pair, and llama.cpp refuses JSON with half of one. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.toWellFormed() : value;
}
