import {
  type CanActivate,
  type ExecutionContext,
  Injectable,
  type OnModuleInit,
} from '@nestjs/common';
import { DiscoveryService, Reflector } from '@nestjs/core';
import type { GraphQLResolveInfo } from 'graphql';
import { isGraphql, requestOf } from '../../common/http/request-of.js';
import { fieldsOf } from '../../common/untrusted-json.js';
import {
  ACCESS_RULE,
  type AccessRule,
  assertRole,
  assertScope,
  closedToVisitors,
  OPEN_TO_VISITORS,
  UNMETERED,
} from './access-rules.js';
import { isVisitor } from './principal.js';
import { RateLimit } from './rate-limit.js';
import { type Meter, VisitorMeter } from './visitor-meter.js';

interface Terms {
  rule: AccessRule;
  metered: boolean;
}

@Injectable()
export class AccessGuard implements CanActivate, OnModuleInit {
  private readonly termsByHandler = new Map<object, Terms>();
  private visitorMeters: Meter[] = [];

  constructor(
    private readonly reflector: Reflector,
    private readonly rateLimit: RateLimit,
    private readonly discovery: DiscoveryService,
  ) {}

  onModuleInit(): void {
    this.visitorMeters = VisitorMeter.find(this.discovery);
  }

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const { principal } = requestOf(context);
    const visits = principal !== undefined && isVisitor(principal);
    if (isNestedField(context)) {
      // Its root field has checked the role and counted the request.
      if (visits && !this.isOpenToVisitors(context)) throw closedToVisitors();
      return true;
    }
    const { rule, metered } = this.termsByHandler.get(context.getHandler()) ?? this.learn(context);
    if (rule === 'public') return true;
    if (!visits || !this.isOpenToVisitors(context)) assertRole(principal, rule);
    const scope = scopeNamedIn(context);
    if (typeof scope === 'string') assertScope(principal, scope);
    if (visits) for (const meter of this.visitorMeters) await meter.count(principal);
    // Anyone can become a visitor, so nothing is free for one.
    const refusal = (metered || visits) && (await this.rateLimit.count(principal));
    if (refusal) throw refusal;
    return true;
  }

  private isOpenToVisitors(context: ExecutionContext): boolean {
    return this.reflector.get<boolean | undefined>(OPEN_TO_VISITORS, context.getHandler()) ?? false;
  }

  private learn(context: ExecutionContext): Terms {
    const handler = context.getHandler();
    const targets = [handler, context.getClass()];
    const rule = this.reflector.getAllAndOverride<AccessRule | undefined>(ACCESS_RULE, targets);
    if (rule === undefined) throw new Error(`${handler.name} has no access rule.`);
    const terms = { rule, metered: !this.reflector.get<boolean>(UNMETERED, handler) };
    this.termsByHandler.set(handler, terms);
    return terms;
  }
}

function isNestedField(context: ExecutionContext): boolean {
  return isGraphql(context) && context.getArgByIndex<GraphQLResolveInfo>(3).path.prev !== undefined;
}

/** Whatever takes a `scope` in its path, query or arguments is held to the key's scopes here. */
function scopeNamedIn(context: ExecutionContext): unknown {
  if (isGraphql(context)) return fieldsOf(context.getArgByIndex(1)).scope;
  const { params, query } = requestOf(context);
  return fieldsOf(params).scope ?? fieldsOf(query).scope;
}
