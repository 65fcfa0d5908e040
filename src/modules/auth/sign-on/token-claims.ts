import { sha256 } from '../../../common/hashing.js';
import { DEFAULT_PROJECT, type Principal, ROLES } from '../principal.js';
import type { SignOnSettings } from './sign-on.settings.js';

type Claims = Record<string, unknown>;

type ClaimMapping = Omit<SignOnSettings, 'issuer' | 'audiences' | 'jwksUrl'>;

/** Keeps a user whom the provider calls `admin` apart from the holder of a key of that name. */
const SUBJECT_PREFIX = 'oidc:';
const MAX_NAME_LENGTH = 255;

/** Its message tells the holder what is wrong, and quotes nothing from the token. */
export class RefusedToken extends Error {}

/** The caller that a verified token's claims describe. */
export function principalIn(claims: Claims, mapping: ClaimMapping): Principal {
  if ('cnf' in claims)
    throw new RefusedToken('The token is bound to a client key. Send a plain bearer token.');
  const subject = SUBJECT_PREFIX + oneName(claims, mapping.subjectClaim);
  const projectId = mapping.projectClaim ? oneName(claims, mapping.projectClaim) : DEFAULT_PROJECT;
  const roleValues = claim(claims, mapping.rolesClaim);
  // A string is a list with spaces between its items, as in `scope`.
  const held = ['*', ...names(typeof roleValues === 'string' ? roleValues.split(' ') : roleValues)];
  return {
    projectId,
    subject,
    roles: ROLES.filter((role) =>
      held.some((value) => mapping.roleMap.includes(`${value}=${role}`)),
    ),
    groups: names(claim(claims, mapping.groupsClaim)),
    // One id for all of a user's tokens, so that a new token is not a new rate limit.
    credentialId: `token-${sha256(`${projectId}/${subject}`).slice(0, 32)}`,
    expiresAt: Number(claims.exp) * 1000,
  };
}

/** A name may have dots of its own, as a URL does, or be a path such as `realm_access.roles`. */
function claim(claims: Claims, name: string): unknown {
  if (Object.hasOwn(claims, name)) return claims[name];
  return name
    .split('.')
    .reduce<unknown>((value, step) => (value as Claims | null | undefined)?.[step], claims);
}

function oneName(claims: Claims, name: string): string {
  const [value, ...others] = [claim(claims, name)].flat();
  if (isName(value) && others.length === 0) return value;
  throw new RefusedToken(
    `The token needs a claim ${name} with one text of 1 to ${MAX_NAME_LENGTH} characters.`,
  );
}

function names(values: unknown): string[] {
  return [...new Set([values].flat().filter(isName))];
}

function isName(value: unknown): value is string {
  if (typeof value !== 'string' || !value.isWellFormed() || value.includes('\0')) return false;
  return value.length > 0 && value.length <= MAX_NAME_LENGTH;
}
