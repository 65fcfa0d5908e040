import { createPublicKey, type KeyObject, sign, verify } from 'node:crypto';
import { fingerprint } from '../../../common/hashing.js';
import { assertThat } from './bundle-fault.js';

export const SIGNATURE = 'signature.txt';

/**
 * Matches a key id and a 64-byte signature in canonical base64, so that no byte of the file can
 * change unnoticed.
 */
const SIGNATURE_LINE = /^([\w-]{43}) ([A-Za-z\d+/]{85}[AQgw]==)\n$/;

/** Returns the `x` member of the key as a JWK. */
export function publicKeyOf(key: KeyObject): string {
  return String(key.export({ format: 'jwk' }).x);
}

/** Returns the key's JWK thumbprint (RFC 7638). */
export function keyIdOf(key: KeyObject): string {
  const members = { crv: 'Ed25519', kty: 'OKP', x: publicKeyOf(key) };
  return Buffer.from(fingerprint(members), 'hex').toString('base64url');
}

/** Returns the Ed25519 keys of a JWK set. Keys of other kinds are ignored, as RFC 7517 asks. */
export function keysIn(jwks: unknown): KeyObject[] {
  const { keys } = Object(jwks) as { keys?: unknown };
  return (Array.isArray(keys) ? keys : []).flatMap((jwk) => {
    const { kty, crv, x } = Object(jwk) as Record<string, unknown>;
    const usable = kty === 'OKP' && crv === 'Ed25519' && typeof x === 'string';
    return usable && /^[\w-]{43}$/.test(x)
      ? createPublicKey({ key: { kty, crv, x }, format: 'jwk' })
      : [];
  });
}

export function signatureOf(signed: Buffer, privateKey: KeyObject): Buffer {
  const signature = sign(null, signed, privateKey).toString('base64');
  return Buffer.from(`${keyIdOf(privateKey)} ${signature}\n`);
}

/** Verifies the signature file, and returns the id of the key that signed. */
export function checkSignature(signed: Buffer, file: Buffer, trusted: KeyObject[]): string {
  const [, keyId, signature] = SIGNATURE_LINE.exec(file.toString('latin1')) ?? [];
  assertThat(
    keyId && signature,
    'SIGNATURE_INVALID',
    `${SIGNATURE} is not a key id and a signature.`,
  );
  const key = trusted.find((candidate) => keyIdOf(candidate) === keyId);
  assertThat(
    key,
    'KEY_UNKNOWN',
    `The signature is by the key ${keyId}, which is not among the keys given.`,
  );
  assertThat(
    verify(null, signed, key, Buffer.from(signature, 'base64')),
    'SIGNATURE_INVALID',
    'The signature does not match the manifests. The bundle was changed after it was signed.',
  );
  return keyId;
}
