export const ROLES = ['asker', 'curator', 'reviewer', 'admin', 'operator', 'monitor'] as const;
export type Role = (typeof ROLES)[number];

/** Roles that apply to all projects. Only an operator may grant them. */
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
  /**
   * The only scopes that the caller may use. If absent, as it always is for an admin, all of the
   * project's.
   */
  scopes?: string[];
  /**
   * Identifies the key or token that was sent. Rate limits count by it, and revoking it ends its
   * streams.
   */
  credentialId: string;
  /** Epoch milliseconds, for a credential that expires. */
  expiresAt?: number;
  /** Set for a console session and the tickets that it issued. Signing out ends them all. */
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

/** Whether the caller may use every one of the `required` scopes. */
export function hasScopes(
  { scopes }: Pick<Principal, 'scopes'>,
  required: readonly string[],
): boolean {
  return !scopes || required.every((scope) => scopes.includes(scope));
}

/**
 * Identifies a caller in a fair queue. Each key counts separately, and all visitors of a widget
 * count as one.
 */
export function callerKey({
  projectId,
  credentialId,
  widgetId,
}: Pick<Principal, 'projectId' | 'credentialId' | 'widgetId'>): string {
  return `${projectId}/${widgetId ?? credentialId}`;
}
