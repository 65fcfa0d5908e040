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
import { type Allowance, WindowCounters } from './limits/window-counters.js';
import { VisitorSettings } from './visitor.settings.js';
import { isWidgetId, Widgets } from './widgets.service.js';

const TOKENS: Allowance = { who: 'One address', what: 'tokens', limit: 60, period: 'minute' };
/** Of the requests that all a widget's visitors may make in a second. */
const SHARE_OF_ONE_ADDRESS = 0.25;

/** One request of a visitor. */
interface Visit {
  widget: Widget;
  /** A keyed hash, so that Redis holds no address. It differs for each widget. */
  address: string;
}

/** A token is signed and not stored, so handing out any number of them fills no table. */
@TokenIssuer()
export class VisitorTokens implements Issuer {
  readonly prefix = 'fnv_';
  private readonly logger = new Logger(VisitorTokens.name);
  /** Kept apart from the principal, which is stored with each task. */
  private readonly visits = new WeakMap<Principal, Visit>();
  private warnedOfProxy = false;

  constructor(
    private readonly widgets: Widgets,
    private readonly counters: WindowCounters,
    private readonly rateLimit: RateLimiter,
    private readonly settings: VisitorSettings,
  ) {}

  async issue(widgetId: string, request: FastifyRequest): Promise<VisitorTokenView> {
    const widget = await this.widgets.find(widgetId);
    if (!widget?.origins.includes(request.headers.origin ?? '')) throw originNotListed();
    await this.counters.count(this.addressOf(request, widget), TOKENS);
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
    const address = this.addressOf(request, widget);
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
    return this.counters.count(address, { ...TOKENS, what: 'requests', limit, period: 'second' });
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

  private addressOf({ ip, headers, socket }: FastifyRequest, { tokenKey }: Widget): string {
    if (!this.warnedOfProxy && headers['x-forwarded-for'] && ip === socket.remoteAddress) {
      this.warnedOfProxy = true;
      this.logger.warn({
        msg: 'Visitors come through a proxy that FOOTNOTE_TRUSTED_PROXIES does not list, so they count as one address',
      });
    }
    // The space keeps this apart from all that the key signs as a token.
    const network = `address ${clientNetwork(ip)}`;
    return createHmac('sha256', tokenKey).update(network).digest('base64url').slice(0, 22);
  }
}

/** The same for a widget that does not exist. */
function originNotListed(): Problem {
  const detail = "No widget with that id lists the request's Origin. GET /v1/widgets lists them.";
  return new Problem(403, 'ORIGIN_NOT_ALLOWED', detail);
}
