export const ROLES = ['asker', 'curator', 'reviewer', 'admin', 'operator', 'monitor'] as const;
export type Role = (typeof ROLES)[number];

/** They span the instance, so only an operator grants them. */
export const INSTANCE_ROLES: readonly Role[] = ['operator', 'monitor'];

export const DEFAULT_PROJECT = 'default';
/** Holds the service's own test documents. It is never listed, and has no keys. */
export const INTERNAL_PROJECT = '_footnote';

/** Who is calling. Two credentials with one project and subject are the same principal. */
export interface Principal {
  projectId: string;
  subject: string;
  roles: Role[];
  groups: string[];
  /** The only scopes that it may touch. Left out, all of its project's. An admin never has any. */
  scopes?: string[];
  /** The key or token that was shown. Rate limits count by it, and revoking it ends its streams. */
  credentialId: string;
  /** Epoch milliseconds, for a credential that expires. */
  expiresAt?: number;
  /** For a console session and whatever it issued. Signing out ends them all. */
  sessionId?: string;
  /** Only for a visitor: the widget that let it in. A visitor has no role and no group. */
  widgetId?: string;
}

export function isVisitor({ widgetId }: Pick<Principal, 'widgetId'>): boolean {
  return widgetId !== undefined;
}

/** An admin has every role of its project. An instance role implies no other. */
export function hasRole({ roles }: Pick<Principal, 'roles'>, role: Role): boolean {
  return roles.includes(role) || (!INSTANCE_ROLES.includes(role) && roles.includes('admin'));
}

/** Whether the caller's key reaches every one of `wanted`. */
export function hasScopes(
  { scopes }: Pick<Principal, 'scopes'>,
  wanted: readonly string[],
): boolean {
  return !scopes || wanted.every((scope) => scopes.includes(scope));
}

/**
 * Whom work is counted against where callers take turns. Each key has a turn of its own, and all
 * the visitors of a widget share one.
 */
export function callerKey({
  projectId,
  credentialId,
  widgetId,
}: Pick<Principal, 'projectId' | 'credentialId' | 'widgetId'>): string {
  return `${projectId}/${widgetId ?? credentialId}`;
}
