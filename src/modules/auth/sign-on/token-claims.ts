import { sha256 } from '../../../common/hashing.js';
import { fieldsOf } from '../../../common/untrusted-json.js';
import { DEFAULT_PROJECT, type Principal, ROLES } from '../principal.js';
import type { SignOnSettings } from './sign-on.settings.js';

type Claims = Record<string, unknown>;

type ClaimMapping = Omit<SignOnSettings, 'issuer' | 'audiences' | 'jwksUrl' | 'oauthScopes'>;

/** Keeps a user whom the provider calls `admin` apart from the holder of a key of that name. */
const SUBJECT_PREFIX = 'oidc:';
/**
 * OAuth writes these claims as one string separated by spaces. In any other claim a string is one
 * value, such as `former sre`.
 */
export const SCOPE_CLAIMS = ['scope', 'scp'];
const MAX_NAME_LENGTH = 255;

/** A rejected access token. The message says what is wrong, and quotes nothing from the token. */
export class InvalidTokenError extends Error {}

/** The caller that a verified token's claims describe. */
export function principalFromClaims(claims: Claims, mapping: ClaimMapping): Principal {
  if ('cnf' in claims)
    throw new InvalidTokenError('The token is bound to a client key. Send a plain bearer token.');
  const subject = SUBJECT_PREFIX + singleValue(claims, mapping.subjectClaim);
  const projectId = mapping.projectClaim
    ? singleValue(claims, mapping.projectClaim)
    : DEFAULT_PROJECT;
  const roleValues = ['*', ...claimValues(claims, mapping.rolesClaim)];
  return {
    projectId,
    subject,
    roles: ROLES.filter((role) =>
      roleValues.some((value) => mapping.roleMap.includes(`${value}=${role}`)),
    ),
    groups: claimValues(claims, mapping.groupsClaim),
    // One id for all of a user's tokens, so that a new token is not a new rate limit.
    credentialId: `token-${sha256(`${projectId}/${subject}`).slice(0, 32)}`,
    expiresAt: Number(claims.exp) * 1000,
  };
}

/** A name may have dots of its own, as a URL does, or be a path such as `realm_access.roles`. */
function readClaim(claims: Claims, name: string): unknown {
  if (Object.hasOwn(claims, name)) return claims[name];
  return name
    .split('.')
    .reduce<unknown>((value, step) => (value as Claims | null | undefined)?.[step], claims);
}

function singleValue(claims: Claims, name: string): string {
  const [value, ...others] = [readClaim(claims, name)].flat();
  if (isName(value) && others.length === 0) return value;
  throw new InvalidTokenError(
    `The token needs a claim ${name} with one text of 1 to ${MAX_NAME_LENGTH} characters.`,
  );
}

function claimValues(claims: Claims, name: string): string[] {
  const value = readClaim(claims, name);
  // Reading a left-out claim as empty would hide documents from the user with no explanation.
  if (value === undefined && isDistributedClaim(claims, name)) {
    throw new InvalidTokenError(
      `The provider left the claim ${name} out of the token, as Entra does for a user in over 200 groups. ` +
        'Have it send only the groups that are assigned to this application.',
    );
  }
  const values =
    typeof value === 'string' && SCOPE_CLAIMS.includes(name) ? value.split(' ') : value;
  return [...new Set([values].flat().filter(isName))];
}

/** Whether the token says that the claim has values, which must be fetched from elsewhere. */
function isDistributedClaim(claims: Claims, name: string): boolean {
  const hasGroups = name === 'groups' && String(claims.hasgroups) === 'true';
  return hasGroups || Object.hasOwn(fieldsOf(claims._claim_names), name);
}

function isName(value: unknown): value is string {
  if (typeof value !== 'string' || !value.isWellFormed() || value.includes('\0')) return false;
  return value.length > 0 && value.length <= MAX_NAME_LENGTH;
}
