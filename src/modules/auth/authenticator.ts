import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DiscoveryService, HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyContextConfig, FastifyRequest } from 'fastify';
import { Problem } from '../../common/problem.js';
import { AdminKey } from './admin-key.js';
import { ApiKeysService } from './api-keys.service.js';
import { challenge } from './challenge.js';
import { AnonymousRateLimiter } from './anonymous-rate-limiter.js';
import type { Principal } from './principal.js';
import { SessionsService } from './sessions.service.js';
import { SignOnService } from './sign-on/sign-on.service.js';
import { InvalidTokenError } from './sign-on/token-claims.js';
import { TicketsService } from './tickets.service.js';
import { type Issuer, TokenIssuer } from './token-issuer.js';

declare module 'fastify' {
  interface FastifyRequest {
    principal?: Principal;
  }
  interface FastifyContextConfig {
    /** Needs no credential. */
    public?: boolean;
    /** `?token=` may stand in for the key, with a ticket for the value of this path parameter. */
    ticketFor?: string;
    /** A browser may give the key as its Basic password. */
    basic?: boolean;
    /** Further parameters for the challenge of a 401, such as `resource_metadata`. */
    challenge?: (request: FastifyRequest) => Record<string, string | undefined>;
  }
}

/** The public routes that are rate limited. Health probes and the console's files are not. */
const RATE_LIMITED_PUBLIC_ROUTES = /^\/(v1|\.well-known)\//;

/** Finds the caller of every route that is not marked public, before its body is read. */
@Injectable()
export class Authenticator implements OnModuleInit {
  private issuers: Issuer[] = [];

  constructor(
    private readonly adminKey: AdminKey,
    private readonly keys: ApiKeysService,
    private readonly sessions: SessionsService,
    private readonly signOn: SignOnService,
    private readonly tickets: TicketsService,
    private readonly anonymousLimiter: AnonymousRateLimiter,
    private readonly http: HttpAdapterHost<FastifyAdapter>,
    private readonly discovery: DiscoveryService,
  ) {}

  onModuleInit(): void {
    this.issuers = TokenIssuer.find(this.discovery);
    // A command that runs without a server has no adapter.
    const adapter = this.http.httpAdapter as FastifyAdapter | null;
    adapter?.getInstance().addHook('onRequest', async (request) => {
      const { config } = request.routeOptions;
      if (config.public && RATE_LIMITED_PUBLIC_ROUTES.test(request.routeOptions.url ?? ''))
        this.anonymousLimiter.count(request.ip);
      if (request.is404 || config.public) return;
      const credential = request.headers.authorization ?? request.url;
      request.principal = await this.anonymousLimiter.check(request.ip, credential, () =>
        this.identify(request, config).catch((error: unknown) => {
          throw error instanceof InvalidTokenError
            ? unauthenticated(request, error.message)
            : error;
        }),
      );
      if (!request.principal) throw unauthenticated(request);
    });
  }

  private async identify(
    request: FastifyRequest,
    { ticketFor, basic }: FastifyContextConfig,
  ): Promise<Principal | undefined> {
    const { token } = request.query as { token?: unknown };
    if (ticketFor && typeof token === 'string') {
      const resource = (request.params as Record<string, string>)[ticketFor] ?? '';
      return resource.includes('\0') ? undefined : this.tickets.principalOf(token, resource);
    }
    const [scheme = '', credential = ''] = (request.headers.authorization ?? '').split(/ +/);
    if (scheme.toLowerCase() === 'bearer') {
      const issuer = this.issuers.find(({ prefix }) => credential.startsWith(prefix));
      return issuer ? issuer.principalOf(credential, request) : this.principalOf(credential);
    }
    if (basic && scheme.toLowerCase() === 'basic') {
      const userAndPassword = Buffer.from(credential, 'base64').toString();
      return this.principalOf(userAndPassword.replace(/^[^:]*:/, ''));
    }
    return undefined;
  }

  private async principalOf(credential: string): Promise<Principal | undefined> {
    return (
      this.adminKey.principalOf(credential) ??
      (await this.sessions.principalOf(credential)) ??
      (await this.signOn.principalOf(credential)) ??
      (await this.keys.principalOf(credential))
    );
  }
}

function unauthenticated(
  request: FastifyRequest,
  detail = 'Send a key that is valid, and neither revoked nor expired, as Authorization: Bearer KEY.',
): Problem {
  const { config } = request.routeOptions;
  const error = /^bearer /i.test(request.headers.authorization ?? '') ? 'invalid_token' : undefined;
  return new Problem(401, 'UNAUTHENTICATED', detail, {
    'www-authenticate': config.basic
      ? challenge('Basic')
      : challenge('Bearer', { error, ...config.challenge?.(request) }),
  });
}
