import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { Periodic } from '../../../common/periodic.js';

const LEASE_MS = 9000;
const EXPIRY = sql`now() + ${LEASE_MS} * interval '1 ms'`;

/**
 * Shares embedding among workers. A key is the hash of a text, so two workers never embed the same
 * text, even if it is in two documents. Leases only save work: a worker that outlives its lease
 * stores the same rows as the one that took over.
 */
@Injectable()
export class EmbeddingLeases {
  constructor(private readonly db: Database) {}

  /** Runs `work` with those of the keys that nobody else holds, which may be none. */
  async hold<Result>(
    { projectId, space }: { projectId: string; space: string },
    keys: string[],
    work: (held: ReadonlySet<string>) => Promise<Result>,
  ): Promise<Result> {
    const token = randomUUID();
    // In sorted order, so that two workers who want the same keys cannot deadlock.
    const rows = await this.db.statement((tx) =>
      tx.rows<{ key: string }>(sql`
        INSERT INTO embedding_leases (project_id, space, key, token, expires_at)
        SELECT ${projectId}, ${space}, key, ${token}, ${EXPIRY}
        FROM unnest(${keys}::text[]) AS key ORDER BY key
        ON CONFLICT DO NOTHING RETURNING key`),
    );
    if (rows.length === 0) return work(new Set());

    const renewal = new Periodic(EmbeddingLeases.name, LEASE_MS / 3, () =>
      this.db.statement((tx) =>
        tx.run(sql`UPDATE embedding_leases SET expires_at = ${EXPIRY} WHERE token = ${token}`),
      ),
    );
    renewal.start();
    try {
      return await work(new Set(rows.map(({ key }) => key)));
    } finally {
      await renewal.stop();
      await this.db.statement((tx) =>
        tx.run(sql`DELETE FROM embedding_leases WHERE token = ${token}`),
      );
    }
  }

  /** Whether some worker is embedding, or has died while it was. */
  async anyExist(): Promise<boolean> {
    return (await this.db.maybe(sql`SELECT FROM embedding_leases LIMIT 1`)) !== undefined;
  }

  async deleteExpired(): Promise<void> {
    await this.db.statement((tx) =>
      tx.run(sql`
        DELETE FROM embedding_leases WHERE ctid = ANY(ARRAY(
          SELECT ctid FROM embedding_leases WHERE expires_at < now() FOR UPDATE SKIP LOCKED))`),
    );
  }
}
