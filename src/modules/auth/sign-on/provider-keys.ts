import { Logger } from '@nestjs/common';
import { createRemoteJWKSet, errors, type JWTVerifyGetKey } from 'jose';
import { MINUTE } from '../../../common/durations.js';
import { Problem } from '../../../common/problem.js';

const TIMEOUT_MS = 5000;
/** A key that the provider withdraws is trusted for at most this long. */
const CACHE_MS = 5 * MINUTE;
/** An unknown key id makes us fetch the keys again, but no more often than this. */
const COOLDOWN_MS = 1000;

const TOKEN_FAULTS = [
  errors.JWKSNoMatchingKey,
  errors.JWKSMultipleMatchingKeys,
  errors.JOSENotSupported,
];

/**
 * Returns the function that finds a token's signing key. Keys are first fetched when a token
 * arrives, so the service can start without the provider.
 */
export function providerKeys(issuer: string, jwksUrl: string | undefined): JWTVerifyGetKey {
  const logger = new Logger('SignOn');
  let keySet: Promise<JWTVerifyGetKey> | undefined;

  const open = async () => {
    try {
      return createRemoteJWKSet(new URL(jwksUrl ?? (await discoverJwksUrl(issuer))), {
        timeoutDuration: TIMEOUT_MS,
        cacheMaxAge: CACHE_MS,
        cooldownDuration: COOLDOWN_MS,
      });
    } catch (error) {
      keySet = undefined;
      throw error;
    }
  };

  return async (header, token) => {
    try {
      const find = await (keySet ??= open());
      return await find(header, token);
    } catch (error) {
      if (TOKEN_FAULTS.some((fault) => error instanceof fault)) throw error;
      logger.warn({ msg: "The sign-on provider's keys cannot be fetched", issuer, error });
      throw new Problem(
        503,
        'DEPENDENCY_UNAVAILABLE',
        "The sign-on provider's keys cannot be fetched. Send the same request again shortly.",
        { 'retry-after': '1' },
      );
    }
  };
}

async function discoverJwksUrl(issuer: string): Promise<string> {
  const response = await fetch(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`, {
    redirect: 'error',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!response.ok) throw new Error(`Discovery answered ${response.status}.`);
  const metadata = (await response.json()) as { issuer: string; jwks_uri: string };
  if (metadata.issuer !== issuer)
    throw new Error(
      `The provider calls itself ${metadata.issuer}. Set FOOTNOTE_OIDC_ISSUER to that.`,
    );
  return metadata.jwks_uri;
}
