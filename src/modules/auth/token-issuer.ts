import type { FastifyRequest } from 'fastify';
import { extensionPoint } from '../../common/extension-point.js';
import type { Principal } from './principal.js';

export interface Issuer {
  /** Each of its tokens starts with this, and no other credential does. */
  readonly prefix: string;
  /**
   * Returns undefined for a forged, expired or revoked token. It may also throw to refuse the
   * request.
   */
  principalOf(token: string, request: FastifyRequest): Promise<Principal | undefined>;
  /** Returns those of the ids that belong to this issuer and are no longer valid. */
  revokedAmong(credentialIds: string[]): Promise<string[]>;
}

/** Marks a provider in a later module that adds a kind of bearer token. */
export const TokenIssuer = extensionPoint<Issuer>();
