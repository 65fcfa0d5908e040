import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { requestOf } from '../../common/http/request-of.js';
import { ACCESS_RULE, type AccessRule, assertRole, UNMETERED } from './access-rules.js';
import { RateLimit } from './rate-limit.js';

@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly rateLimit: RateLimit,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const targets = [context.getHandler(), context.getClass()];
    const rule = this.reflector.getAllAndOverride<AccessRule | undefined>(ACCESS_RULE, targets);
    if (rule === undefined) throw new Error(`${context.getHandler().name} has no access rule.`);
    if (rule === 'public') return true;
    const { principal } = requestOf(context);
    assertRole(principal, rule);
    if (!this.reflector.get<boolean>(UNMETERED, context.getHandler())) {
      const refusal = await this.rateLimit.count(principal);
      if (refusal) throw refusal;
    }
    return true;
  }
}
