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
  visitorForbidden,
  OPEN_TO_VISITORS,
  UNMETERED,
} from './access-rules.js';
import { isVisitor } from './principal.js';
import { RateLimiter } from './rate-limiter.js';
import { type Meter, VisitorMeter } from './visitor-meter.js';

interface HandlerRules {
  rule: AccessRule;
  metered: boolean;
}

/** The global guard. It checks the caller's role and scope, and then applies the rate limits. */
@Injectable()
export class AccessGuard implements CanActivate, OnModuleInit {
  private readonly rulesByHandler = new Map<object, HandlerRules>();
  private visitorMeters: Meter[] = [];

  constructor(
    private readonly reflector: Reflector,
    private readonly rateLimiter: RateLimiter,
    private readonly discovery: DiscoveryService,
  ) {}

  onModuleInit(): void {
    this.visitorMeters = VisitorMeter.find(this.discovery);
  }

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const { principal } = requestOf(context);
    const fromVisitor = principal !== undefined && isVisitor(principal);
    if (isNestedField(context)) {
      // The role was checked and the request counted at the root field.
      if (fromVisitor && !this.isOpenToVisitors(context)) throw visitorForbidden();
      return true;
    }
    const { rule, metered } =
      this.rulesByHandler.get(context.getHandler()) ?? this.readRules(context);
    if (rule === 'public') return true;
    if (!fromVisitor || !this.isOpenToVisitors(context)) assertRole(principal, rule);
    const scope = scopeNamedIn(context);
    if (typeof scope === 'string') assertScope(principal, scope);
    if (fromVisitor) for (const meter of this.visitorMeters) await meter.count(principal);
    // Anyone can become a visitor, so even their unmetered requests are counted.
    const refusal = (metered || fromVisitor) && (await this.rateLimiter.count(principal));
    if (refusal) throw refusal;
    return true;
  }

  private isOpenToVisitors(context: ExecutionContext): boolean {
    return this.reflector.get<boolean | undefined>(OPEN_TO_VISITORS, context.getHandler()) ?? false;
  }

  private readRules(context: ExecutionContext): HandlerRules {
    const handler = context.getHandler();
    const targets = [handler, context.getClass()];
    const rule = this.reflector.getAllAndOverride<AccessRule | undefined>(ACCESS_RULE, targets);
    if (rule === undefined) throw new Error(`${handler.name} has no access rule.`);
    const rules = { rule, metered: !this.reflector.get<boolean>(UNMETERED, handler) };
    this.rulesByHandler.set(handler, rules);
    return rules;
  }
}

function isNestedField(context: ExecutionContext): boolean {
  return isGraphql(context) && context.getArgByIndex<GraphQLResolveInfo>(3).path.prev !== undefined;
}

/** Finds a `scope` in the path, query or arguments, so that no handler has to check it. */
function scopeNamedIn(context: ExecutionContext): unknown {
  if (isGraphql(context)) return fieldsOf(context.getArgByIndex(1)).scope;
  const { params, query } = requestOf(context);
  return fieldsOf(params).scope ?? fieldsOf(query).scope;
}
