import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';

/** Lower-case hex. A string is hashed as UTF-8. */
export function sha256(content: string | Uint8Array): string {
  return hash('sha256', content);
}

/** RFC 8785: equal values give equal bytes, whatever the order of their keys. */
export function canonicalJson(value: unknown): string {
  return canonicalize(value) ?? 'null';
}

export function fingerprint(value: unknown): string {
  return sha256(canonicalJson(value));
}
