import { countLeading } from '../binary-search.js';
import { findCredentials, type Secret } from './credentials.js';
import { findPasswords } from './passwords.js';
import { findWithSecretlint } from './secretlint.js';

/** Markdown editors put a backslash before these, also inside a token. */
const ESCAPE = /\\(?=[_*#])/g;

/** The passwords, tokens and private keys in a text, in order and without overlaps. */
export async function findSecrets(text: string): Promise<Secret[]> {
  const plain = text.replace(ESCAPE, '');
  const escapes = [...text.matchAll(ESCAPE)].map(({ index }, before) => index - before);
  const originalOffset = (offset: number) => offset + countLeading(escapes, (at) => at < offset);
  const found = [
    ...findCredentials(plain),
    ...(await findWithSecretlint(plain)),
    ...findPasswords(plain),
  ];
  return mergeOverlapping(
    found.map((secret) => ({
      ...secret,
      start: originalOffset(secret.start),
      end: originalOffset(secret.end),
    })),
  );
}

export function mergeOverlapping(found: Secret[]): Secret[] {
  const secrets: Secret[] = [];
  for (const { kind, start, end } of found.toSorted((a, b) => a.start - b.start)) {
    const last = secrets.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else secrets.push({ kind, start, end });
  }
  return secrets;
}
