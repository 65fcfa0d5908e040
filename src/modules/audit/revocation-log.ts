import { Injectable } from '@nestjs/common';
import { Database, type Sql, sql, type Transaction } from '../../common/database/index.js';
import { newId } from '../../common/ids.js';
import type { RevocationHandler, Revocation } from './revocation.js';

type NewRevocation = Pick<Revocation, 'kind' | 'projectId' | 'resource' | 'actor'> & {
  details?: object;
};

const BATCH_SIZE = 1000;

/**
 * The database's copy of the revocations. The vault keeps a second copy, which survives a restore.
 */
@Injectable()
export class RevocationLog {
  private readonly replaying = new WeakSet<Transaction>();
  private listener: (() => Promise<void>) | undefined;

  constructor(private readonly db: Database) {}

  /** Sets a listener that runs after a revocation commits. The revoking request waits for it. */
  onRecorded(listener: () => Promise<void>): void {
    this.listener = listener;
  }

  /** Call it under the lock that orders the changes of that resource. */
  async record(tx: Transaction, revocation: NewRevocation): Promise<void> {
    if (this.replaying.has(tx)) return;
    await this.insert(tx, { details: {}, ...revocation, id: newId('revocation') });
    if (this.listener) tx.beforeReturning(this.listener);
  }

  /** Stores and applies a revocation from the vault. Returns false if it was already stored. */
  replayFromVault(revocation: Revocation, replayer: RevocationHandler): Promise<boolean> {
    const { kind, projectId, resource, at } = revocation;
    return this.db.transaction(async (tx) => {
      if (!(await this.insert(tx, revocation))) return false;
      this.replaying.add(tx);
      await replayer.replay(tx, revocation);
      // Later revocations of the same resource take precedence, so they are applied again.
      const later = await tx.rows<Revocation>(
        selectRevocations(sql`(kind, resource) = (${kind}, ${resource})
          AND project_id IS NOT DISTINCT FROM ${projectId} AND at > ${at}`),
      );
      for (const known of later) await replayer.replay(tx, known);
      return true;
    });
  }

  async ids(): Promise<string[]> {
    return (await this.db.rows<{ id: string }>(sql`SELECT id FROM revocations`)).map(
      ({ id }) => id,
    );
  }

  /** Returns the oldest revocations that have not been written to the vault. */
  unwritten(): Promise<Revocation[]> {
    return this.db.rows(sql`${selectRevocations(sql`written_at IS NULL`)} LIMIT ${BATCH_SIZE}`);
  }

  /** Returns the oldest revocations whose copy in the vault was last verified before `time`. */
  writtenBefore(time: Date): Promise<Revocation[]> {
    return this.db.rows(sql`${selectRevocations(sql`written_at < ${time}`)} LIMIT ${BATCH_SIZE}`);
  }

  async markWritten(tx: Transaction, ids: string[]): Promise<void> {
    await tx.run(
      sql`UPDATE revocations SET written_at = now() WHERE id IN (${lockedInOrder(ids)})`,
    );
  }

  async markUnwritten(tx: Transaction, ids: string[]): Promise<void> {
    await tx.run(sql`UPDATE revocations SET written_at = NULL WHERE id IN (${lockedInOrder(ids)})`);
  }

  private async insert(tx: Transaction, revocation: Omit<Revocation, 'at'> & { at?: string }) {
    const { id, kind, projectId, resource, details, actor, at = null } = revocation;
    const added = await tx.run(sql`
      INSERT INTO revocations (id, kind, project_id, resource, details, actor, at)
      VALUES (${id}, ${kind}, ${projectId}, ${resource}, ${JSON.stringify(details)}, ${actor},
        coalesce(${at}, clock_timestamp()))
      ON CONFLICT DO NOTHING`);
    return added > 0;
  }
}

function selectRevocations(condition: Sql): Sql {
  return sql`
    SELECT id, kind, project_id, resource, details, actor,
      to_char(at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"') AS at
    FROM revocations WHERE ${condition} ORDER BY revocations.at, id`;
}

/** Rows are locked in the order of their ids, or two processes could deadlock over them. */
function lockedInOrder(ids: string[]): Sql {
  return sql`SELECT id FROM revocations WHERE id = ANY(${ids}) ORDER BY id FOR UPDATE`;
}
