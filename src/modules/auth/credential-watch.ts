import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { Periodic } from '../../common/periodic.js';
import { ApiKeys } from './api-keys.service.js';
import type { Principal } from './principal.js';
import { Tickets } from './tickets.service.js';
import { type Issuer, TokenIssuer } from './token-issuer.js';

const CHECK_EVERY_MS = 1000;

/** Tells long-lived responses when the credential that opened them is revoked, expires or signs out. */
@Injectable()
export class CredentialWatch implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly watches = new Set<{ principal: Principal; onLapse: () => void }>();
  private readonly checks = new Periodic(CredentialWatch.name, CHECK_EVERY_MS, () => this.check());
  private issuers: Issuer[] = [];

  constructor(
    private readonly keys: ApiKeys,
    private readonly tickets: Tickets,
    private readonly discovery: DiscoveryService,
  ) {}

  /** Returns the function that stops watching. */
  watch(principal: Principal, onLapse: () => void): () => void {
    const watch = { principal, onLapse };
    this.watches.add(watch);
    return () => this.watches.delete(watch);
  }

  onApplicationBootstrap(): void {
    this.issuers = TokenIssuer.find(this.discovery);
    this.checks.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.checks.stop();
  }

  private async check(): Promise<void> {
    // Expiry comes first, since it must be noticed while the database is away too.
    this.lapse(({ expiresAt = Infinity }) => expiresAt <= Date.now());
    if (this.watches.size === 0) return;
    const shown = new Set([...this.watches].map(({ principal }) => principal.credentialId));
    const revoked = await this.keys.revokedAmong([...shown]);
    for (const issuer of this.issuers)
      for (const id of await issuer.revokedAmong([...shown])) revoked.add(id);
    this.lapse(({ credentialId }) => revoked.has(credentialId));

    const sessions = new Set(
      [...this.watches].flatMap(({ principal }) => principal.sessionId ?? []),
    );
    const live = await this.tickets.liveAmong([...sessions]);
    this.lapse(({ sessionId = '' }) => sessions.has(sessionId) && !live.has(sessionId));
  }

  private lapse(hasLapsed: (principal: Principal) => boolean): void {
    for (const { principal, onLapse } of this.watches) if (hasLapsed(principal)) onLapse();
  }
}
