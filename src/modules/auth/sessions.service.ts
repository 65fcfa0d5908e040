import { Injectable } from '@nestjs/common';
import { HOUR } from '../../common/durations.js';
import { sha256 } from '../../common/hashing.js';
import { Problem } from '../../common/problem.js';
import { AdminKey } from './admin-key.js';
import type { SessionView, SignInLinkView, SignOutView } from './api/session.views.js';
import { challenge } from './challenge.js';
import type { Principal } from './principal.js';
import { TicketsService } from './tickets.service.js';

const LINK_LIFETIME_MS = HOUR;
const SESSION_LIFETIME_MS = 12 * HOUR;

/** Signs a browser in without giving it the key: a link works once, and yields a token that expires. */
@Injectable()
export class SessionsService {
  private readonly linkResource: string;
  private readonly sessionResource: string;

  constructor(
    private readonly tickets: TicketsService,
    { fingerprint }: AdminKey,
  ) {
    // The admin key cannot be revoked, only replaced, and what it signed in must end with it.
    this.linkResource = `sign-in:${fingerprint}`;
    this.sessionResource = `session:${fingerprint}`;
  }

  async createLink(caller: Principal): Promise<SignInLinkView> {
    const { token, expiresAt } = await this.tickets.issue(
      caller,
      this.linkResource,
      LINK_LIFETIME_MS,
    );
    // A browser sends no fragment, so the token reaches no proxy's log.
    return { url: `/console#sign-in=${token}`, token, expiresAt };
  }

  async start(linkToken: string): Promise<SessionView> {
    const principal = await this.tickets.redeem(linkToken, this.linkResource);
    if (!principal) {
      throw new Problem(
        401,
        'UNAUTHENTICATED',
        'This sign-in link has been used or has expired. Run `footnote console` for a new one.',
        { 'www-authenticate': challenge('Bearer') },
      );
    }
    const expiresAt = Math.min(principal.expiresAt ?? Infinity, Date.now() + SESSION_LIFETIME_MS);
    return this.tickets.issue(
      { ...principal, expiresAt },
      this.sessionResource,
      SESSION_LIFETIME_MS,
    );
  }

  async principalOf(token: string): Promise<Principal | undefined> {
    if (!token.startsWith('fnt_')) return undefined;
    const principal = await this.tickets.principalOf(token, this.sessionResource);
    // A session that was opened from another is part of that one.
    return principal && { sessionId: sha256(token), ...principal };
  }

  async end({ sessionId }: Principal): Promise<SignOutView> {
    if (sessionId !== undefined) await this.tickets.endSession(sessionId);
    return { ended: sessionId !== undefined };
  }
}
