import { createHmac } from 'node:crypto';
import { Logger } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { decodeJwt, errors, jwtVerify, SignJWT } from 'jose';
import { newId } from '../../common/ids.js';
import { Problem } from '../../common/problem.js';
import { type Issuer, type Principal, RateLimiter, TokenIssuer } from '../auth/index.js';
import type { VisitorTokenView } from './api/widget.views.js';
import type { Widget } from './entities/widget.entity.js';
import { clientNetwork } from './limits/client-network.js';
import { type WindowLimit, WindowRateLimiter } from './limits/window-rate-limiter.js';
import { VisitorSettings } from './visitor.settings.js';
import { isWidgetId, WidgetsService } from './widgets.service.js';

const TOKEN_LIMIT: WindowLimit = {
  who: 'One address',
  what: 'tokens',
  limit: 60,
  period: 'minute',
};
/** The share of a widget's requests per second that one address may use. */
const SHARE_OF_ONE_ADDRESS = 0.25;

/** One request of a visitor. */
interface Visit {
  widget: Widget;
  /**
   * A keyed hash of the client's address, so that Redis holds no address. It differs for each
   * widget.
   */
  address: string;
}

/**
 * Issues and verifies visitors' tokens. A token is signed and not stored, so issuing any number of
 * them fills no table.
 */
@TokenIssuer()
export class VisitorTokensService implements Issuer {
  readonly prefix = 'fnv_';
  private readonly logger = new Logger(VisitorTokensService.name);
  /**
   * Each request's widget and address. They are kept out of the principal, because that is stored
   * with each task.
   */
  private readonly visits = new WeakMap<Principal, Visit>();
  private warnedOfProxy = false;

  constructor(
    private readonly widgets: WidgetsService,
    private readonly limiter: WindowRateLimiter,
    private readonly rateLimit: RateLimiter,
    private readonly settings: VisitorSettings,
  ) {}

  async issue(widgetId: string, request: FastifyRequest): Promise<VisitorTokenView> {
    const widget = await this.widgets.find(widgetId);
    if (!widget?.origins.includes(request.headers.origin ?? '')) throw originNotListed();
    await this.limiter.count(this.addressHashOf(request, widget), TOKEN_LIMIT);
    const expiry = Math.ceil(Date.now() / 1000) + this.settings.tokenSeconds;
    const signed = await new SignJWT({ aud: widgetId, sub: newId('visitor'), exp: expiry })
      .setProtectedHeader({ alg: 'HS256' })
      .sign(widget.tokenKey);
    const { retentionDays } = this.settings;
    return { token: this.prefix + signed, expiresAt: new Date(expiry * 1000), retentionDays };
  }

  async principalOf(token: string, request: FastifyRequest): Promise<Principal | undefined> {
    const verified = await this.verify(token.slice(this.prefix.length)).catch((error: unknown) => {
      if (error instanceof errors.JOSEError) return undefined;
      throw error;
    });
    if (!verified) return undefined;
    const { widget, sub: subject, exp } = verified;
    const { widgetId, projectId, scopes, origins } = widget;
    const { origin } = request.headers;
    if (origin !== undefined && !origins.includes(origin)) throw originNotListed();
    const address = this.addressHashOf(request, widget);
    await this.countRequest(address);
    const principal: Principal = {
      projectId,
      subject,
      roles: [],
      groups: [],
      scopes,
      widgetId,
      credentialId: widgetId,
      expiresAt: exp * 1000,
    };
    this.visits.set(principal, { widget, address });
    return principal;
  }

  revokedAmong(credentialIds: string[]): Promise<string[]> {
    return this.widgets.deletedAmong(credentialIds.filter(isWidgetId));
  }

  visitOf(visitor: Principal): Visit {
    const visit = this.visits.get(visitor);
    if (!visit) throw new Error('Only the request of a visitor can ask as that visitor.');
    return visit;
  }

  countRequest(address: string): Promise<void> {
    const limit = Math.ceil(this.rateLimit.limit * SHARE_OF_ONE_ADDRESS);
    return this.limiter.count(address, {
      ...TOKEN_LIMIT,
      what: 'requests',
      limit,
      period: 'second',
    });
  }

  private async verify(jwt: string) {
    const { aud } = decodeJwt(jwt);
    const widget = typeof aud === 'string' ? await this.widgets.find(aud) : undefined;
    if (!widget) return undefined;
    const { payload } = await jwtVerify<{ sub: string; exp: number }>(jwt, widget.tokenKey, {
      algorithms: ['HS256'],
      requiredClaims: ['sub', 'exp'],
    });
    return { widget, ...payload };
  }

  private addressHashOf({ ip, headers, socket }: FastifyRequest, { tokenKey }: Widget): string {
    if (!this.warnedOfProxy && headers['x-forwarded-for'] && ip === socket.remoteAddress) {
      this.warnedOfProxy = true;
      this.logger.warn({
        msg: 'Visitors come through a proxy that FOOTNOTE_TRUSTED_PROXIES does not list, so they count as one address',
      });
    }
    // A JWT has no space, so this input can never equal one that the same key signs as a token.
    const network = `address ${clientNetwork(ip)}`;
    return createHmac('sha256', tokenKey).update(network).digest('base64url').slice(0, 22);
  }
}

/**
 * An unknown widget gets this same error, so that the reply does not reveal which widgets exist.
 */
function originNotListed(): Problem {
  const detail = "No widget with that id lists the request's Origin. GET /v1/widgets lists them.";
  return new Problem(403, 'ORIGIN_NOT_ALLOWED', detail);
}
