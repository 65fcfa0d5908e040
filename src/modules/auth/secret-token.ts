import { randomBytes } from 'node:crypto';

/** The prefix lets secret scanners, and people, tell what has leaked. */
export function secretToken(prefix: 'fn' | 'fnt'): string {
  return `${prefix}_${randomBytes(32).toString('base64url')}`;
}
