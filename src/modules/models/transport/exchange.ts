import { ModelFailure } from '../model-failure.js';
import { type ModelServer, ROLES, failureOf, unreadableReply } from './model-server.js';
import { retryAfterMs } from './retry-after.js';

export type Exchange =
  { reply: unknown; failure?: undefined } | { failure: ModelFailure; retryAfterMs?: number };

/** One HTTP request. It rejects only when `signal` aborts it. */
export async function exchange(
  { role, url, key }: ModelServer,
  body: object,
  signal: AbortSignal,
): Promise<Exchange> {
  const { path, maxReplyBytes } = ROLES[role];
  try {
    const response = await fetch(url + path, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        ...(key && { authorization: `Bearer ${key}` }),
      },
      body: JSON.stringify(body, wellFormed),
      redirect: 'manual',
      signal,
    });
    const text = await readUpTo(maxReplyBytes, response);
    if (text === null) return { failure: unreadableReply(role, `is over ${maxReplyBytes} bytes`) };
    if (response.ok) return { reply: JSON.parse(text) };
    return {
      failure: failureOf(role, response.status, text),
      retryAfterMs: retryAfterMs(response.headers.get('retry-after'), Date.now()),
    };
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof SyntaxError) return { failure: unreadableReply(role, 'is not JSON') };
    const { code = 'no connection' } = (error as { cause?: { code?: string } }).cause ?? {};
    const advice = `Check FOOTNOTE_${role.toUpperCase()}_URL.`;
    return { failure: new ModelFailure('down', `The ${role} server failed (${code}). ${advice}`) };
  }
}

/** Cutting text to length can split a surrogate pair, and llama.cpp refuses JSON with half of one. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.toWellFormed() : value;
}

async function readUpTo(limit: number, { body }: Response): Promise<string | null> {
  const parts: Uint8Array[] = [];
  let bytes = 0;
  for await (const part of (body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += part.length;
    if (bytes > limit) return null;
    parts.push(part);
  }
  return new TextDecoder().decode(Buffer.concat(parts));
}
