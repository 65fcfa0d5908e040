import { Injectable } from '@nestjs/common';
import { Database, type Sql, sql, type Transaction } from '../../common/database/index.js';
import { sha256 } from '../../common/hashing.js';
import { RevocationLog } from '../audit/index.js';
import type { Principal } from './principal.js';
import { secretToken } from './secret-token.js';

/**
 * Issues tickets: short-lived tokens that stand in for a key on one resource. They serve clients
 * that cannot send headers, sign-in links and console sessions.
 */
@Injectable()
export class TicketsService {
  constructor(
    private readonly db: Database,
    private readonly revocations: RevocationLog,
  ) {}

  async issue(
    principal: Principal,
    resource: string,
    lifetimeMs: number,
  ): Promise<{ token: string; expiresAt: Date }> {
    const token = secretToken('fnt');
    const lifetime = Math.min(lifetimeMs, (principal.expiresAt ?? Infinity) - Date.now());
    const { expiresAt } = await this.db.statement((tx) =>
      tx.one<{ expiresAt: Date }>(sql`
        WITH expired AS (
          DELETE FROM tickets WHERE token_sha256 IN (
            SELECT token_sha256 FROM tickets WHERE expires_at < now() LIMIT 100 FOR UPDATE SKIP LOCKED))
        INSERT INTO tickets (token_sha256, resource, principal, expires_at)
        VALUES (${sha256(token)}, ${resource}, ${principal}, now() + ${lifetime} * interval '1 ms')
        RETURNING expires_at`),
    );
    return { token, expiresAt };
  }

  async principalOf(token: string, resource: string): Promise<Principal | undefined> {
    const ticket = await this.db.maybe<{ principal: Principal }>(
      sql`SELECT principal FROM tickets WHERE ${isValid(token, resource)}`,
    );
    return ticket?.principal;
  }

  /**
   * Uses up a ticket. Of several callers with the same token, only the first gets its principal.
   */
  redeem(token: string, resource: string): Promise<Principal | undefined> {
    return this.db.transaction(async (tx) => {
      const ticket = await tx.maybe<{ principal: Principal }>(
        sql`DELETE FROM tickets WHERE ${isValid(token, resource)} RETURNING principal`,
      );
      if (ticket) await this.recordEnd(tx, sha256(token), ticket.principal);
      return ticket?.principal;
    });
  }

  /** Ends a session, whose id is the hash of its token, and every ticket that was issued under it. */
  endSession(sessionId: string): Promise<void> {
    return this.db.transaction(async (tx) => {
      const [ended] = await deleteTickets(tx, sessionId);
      if (ended) await this.recordEnd(tx, sessionId, ended.principal);
    });
  }

  async liveAmong(sessionIds: string[]): Promise<Set<string>> {
    if (sessionIds.length === 0) return new Set();
    const rows = await this.db.rows<{ id: string }>(sql`
      SELECT token_sha256 AS id FROM tickets WHERE token_sha256 = ANY(${sessionIds})`);
    return new Set(rows.map(({ id }) => id));
  }

  private recordEnd(tx: Transaction, resource: string, { projectId, subject: actor }: Principal) {
    return this.revocations.record(tx, { kind: 'ticket', projectId, resource, actor });
  }
}

/** Deletes the ticket whose token has this hash, and the tickets that were issued under it. */
export function deleteTickets(tx: Transaction, hash: string): Promise<{ principal: Principal }[]> {
  return tx.rows(sql`
    DELETE FROM tickets WHERE ${hash} IN (token_sha256, principal->>'sessionId') RETURNING principal`);
}

function isValid(token: string, resource: string): Sql {
  return sql`token_sha256 = ${sha256(token)} AND resource = ${resource} AND expires_at > now()
    AND NOT EXISTS (
      SELECT FROM api_keys WHERE id = principal->>'credentialId' AND revoked_at IS NOT NULL)`;
}
