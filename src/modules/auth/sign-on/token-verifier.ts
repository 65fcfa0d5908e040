import { errors, type JWTPayload, jwtVerify } from 'jose';
import { providerKeys } from './provider-keys.js';
import type { SignOnSettings } from './sign-on.settings.js';
import { InvalidTokenError } from './token-claims.js';

/** For a provider whose clock is ahead. It applies to `nbf` only: expiry is exact. */
const CLOCK_TOLERANCE_SECONDS = 30;
const EXPIRED = 'The token has expired. Get a new one.';
const CLAIM_FAULTS: Partial<Record<string, string>> = {
  iss: 'The token is from another issuer than this service trusts.',
  aud: 'The token is for another audience. Ask the provider for one that is for this service.',
  nbf: 'The token is not valid yet. Check the clocks.',
};

export type TokenVerifier = (token: string) => Promise<JWTPayload>;

/**
 * Creates a verifier of signature, issuer, audience and expiry. A key set holds only public keys,
 * so tokens with the algorithm `none` or an HMAC find no key and are rejected.
 */
export function tokenVerifier(
  issuer: string,
  { audiences, jwksUrl }: SignOnSettings,
): TokenVerifier {
  const keys = providerKeys(issuer, jwksUrl);
  const expected = {
    issuer,
    audience: audiences,
    requiredClaims: ['exp'],
    clockTolerance: CLOCK_TOLERANCE_SECONDS,
  };
  return async (token) => {
    const { payload } = await jwtVerify(token, keys, expected).catch((error: unknown) => {
      throw error instanceof errors.JOSEError ? new InvalidTokenError(reasonFor(error)) : error;
    });
    if (Number(payload.exp) * 1000 <= Date.now()) throw new InvalidTokenError(EXPIRED);
    return payload;
  };
}

function reasonFor(error: errors.JOSEError): string {
  if (error instanceof errors.JWTExpired) return EXPIRED;
  if (error instanceof errors.JWTClaimValidationFailed)
    return CLAIM_FAULTS[error.claim] ?? `The token needs a valid claim ${error.claim}.`;
  return "The token is not signed by one of the provider's keys. Get a new one.";
}
