import { Problem } from '../../../common/problem.js';

const MAX_KEY_LENGTH = 255;

/** A key may come bare, or as a quoted string (RFC 8941). */
export function readIdempotencyKey(given: string | undefined): string {
  const text = given?.trim() ?? '';
  const key = /^"(.*)"$/s.exec(text)?.[1]?.replace(/\\(["\\])/g, '$1') ?? text;
  if (key === '') {
    throw Problem.invalid(
      'Send an Idempotency-Key, such as a new UUID, and send the same one when you retry.',
      'IDEMPOTENCY_KEY_REQUIRED',
    );
  }
  if (key.length > MAX_KEY_LENGTH)
    throw Problem.invalid(`An idempotency key may have up to ${MAX_KEY_LENGTH} characters.`);
  return key;
}
