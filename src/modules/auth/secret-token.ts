import { randomBytes } from 'node:crypto';

/**
 * Generates a key (`fn`) or a ticket (`fnt`). The prefix lets secret scanners recognise a leaked
 * one.
 */
export function secretToken(prefix: 'fn' | 'fnt'): string {
  return `${prefix}_${randomBytes(32).toString('base64url')}`;
}
