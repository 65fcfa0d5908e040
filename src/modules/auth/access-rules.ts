import { applyDecorators, createParamDecorator, SetMetadata } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiBearerAuth, ApiExtension } from '@nestjs/swagger';
import type { FastifyContextConfig } from 'fastify';
import { requestOf } from '../../common/http/request-of.js';
import { Problem } from '../../common/problem.js';
import { hasRole, hasScopes, isVisitor, type Principal, type Role } from './principal.js';

export const ACCESS_RULE = 'footnote:access-rule';
export const OPEN_TO_VISITORS = 'footnote:open-to-visitors';
export const UNMETERED = 'footnote:unmetered';

export type AccessRule = 'public' | Role[];

/** Admits callers who have any of these roles. A route or resolver with no rule admits nobody. */
export function Roles(...roles: [Role, ...Role[]]) {
  return applyDecorators(
    SetMetadata(ACCESS_RULE, roles),
    ApiBearerAuth(),
    ApiExtension('x-roles', roles),
  );
}

/** Also admits the visitors of a widget. It applies to one method, never to a whole class. */
export function OpenToVisitors(): MethodDecorator {
  return applyDecorators(SetMetadata(OPEN_TO_VISITORS, true), ApiExtension('x-visitors', true));
}

/**
 * Opens a controller's method to everyone. A route can have only one `RouteConfig`, so pass any
 * further config here.
 */
export function Public(config: FastifyContextConfig = {}) {
  return applyDecorators(
    SetMetadata(ACCESS_RULE, 'public'),
    RouteConfig({ ...config, public: true }),
  );
}

/** Skips a key's rate limit, for what must work under overload or applies the limit itself. */
export function Unmetered() {
  return SetMetadata(UNMETERED, true);
}

/** Injects the authenticated `Principal`. */
export const Caller = createParamDecorator((_: unknown, host) => requestOf(host).principal);

export function assertRole(caller: Principal | undefined, roles: Role[]): asserts caller {
  if (caller && roles.some((role) => hasRole(caller, role))) return;
  if (caller && isVisitor(caller)) throw visitorForbidden();
  throw Problem.forbidden(`This needs a key with the role ${roles.join(' or ')}.`);
}

export function visitorForbidden(): Problem {
  return Problem.forbidden(
    'A visitor may only ask, read and rate its own tasks, and read the open documents. This needs a key.',
  );
}

/** The refusal is the same whether or not there is such a scope. */
export function assertScope(caller: Principal, scope: string): void {
  if (hasScopes(caller, [scope])) return;
  throw Problem.notFound(
    'SCOPE_NOT_FOUND',
    'This key has no such scope. GET /v1/caller lists those that it has.',
  );
}
