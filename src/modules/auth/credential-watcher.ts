import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { Periodic } from '../../common/periodic.js';
import { ApiKeysService } from './api-keys.service.js';
import type { Principal } from './principal.js';
import { TicketsService } from './tickets.service.js';
import { type Issuer, TokenIssuer } from './token-issuer.js';

const CHECK_EVERY_MS = 1000;

/** Tells long-lived responses when the credential that opened them is revoked, expires or signs out. */
@Injectable()
export class CredentialWatcher implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly watches = new Set<{ principal: Principal; onInvalid: () => void }>();
  private readonly checks = new Periodic(CredentialWatcher.name, CHECK_EVERY_MS, () =>
    this.check(),
  );
  private issuers: Issuer[] = [];

  constructor(
    private readonly keys: ApiKeysService,
    private readonly tickets: TicketsService,
    private readonly discovery: DiscoveryService,
  ) {}

  /** Returns the function that stops watching. */
  watch(principal: Principal, onInvalid: () => void): () => void {
    const watch = { principal, onInvalid };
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
    // Expiry is checked first, because it must be noticed even while the database is unreachable.
    this.notifyWhere(({ expiresAt = Infinity }) => expiresAt <= Date.now());
    if (this.watches.size === 0) return;
    const credentialIds = new Set([...this.watches].map(({ principal }) => principal.credentialId));
    const revoked = await this.keys.revokedAmong([...credentialIds]);
    for (const issuer of this.issuers)
      for (const id of await issuer.revokedAmong([...credentialIds])) revoked.add(id);
    this.notifyWhere(({ credentialId }) => revoked.has(credentialId));

    const sessions = new Set(
      [...this.watches].flatMap(({ principal }) => principal.sessionId ?? []),
    );
    const live = await this.tickets.liveAmong([...sessions]);
    this.notifyWhere(({ sessionId = '' }) => sessions.has(sessionId) && !live.has(sessionId));
  }

  private notifyWhere(isInvalid: (principal: Principal) => boolean): void {
    for (const { principal, onInvalid } of this.watches) if (isInvalid(principal)) onInvalid();
  }
}
