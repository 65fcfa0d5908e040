import type { FastifyRequest } from 'fastify';
import { extensionPoint } from '../../common/extension-point.js';
import type { Principal } from './principal.js';

export interface Issuer {
  /** Each of its tokens starts with this, and no other credential does. */
  readonly prefix: string;
  /** Nothing for a token that is forged, expired or revoked. It may also refuse the request. */
  principalOf(token: string, request: FastifyRequest): Promise<Principal | undefined>;
  /** Those of its own credentials that no longer hold. */
  revokedAmong(credentialIds: string[]): Promise<string[]>;
}

/** A further kind of bearer token, from a later module. */
export const TokenIssuer = extensionPoint<Issuer>();
