import { type Transaction, sql } from '../../../common/database/index.js';
import { inScope } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';

/** A scope that nobody else changes until the transaction ends. */
export interface LockedScope extends ScopeKey {
  liveVersion: string | null;
  /** The live version, unless a gate holds a later one back. */
  newestVersion: string | null;
  newestNumber: number;
}

/** Makes the scope if it is new, and locks its row. */
export async function ensureScopeLocked(
  tx: Transaction,
  { projectId, scope }: ScopeKey,
): Promise<void> {
  await tx.run(sql`
    INSERT INTO corpus_scopes (project_id, scope) VALUES (${projectId}, ${scope})
    ON CONFLICT (project_id, scope) DO UPDATE SET live_version = corpus_scopes.live_version`);
}

export async function lockScope(tx: Transaction, key: ScopeKey): Promise<LockedScope | undefined> {
  const locked = await tx.maybe<{ liveVersion: string | null }>(
    sql`SELECT live_version FROM corpus_scopes WHERE ${inScope(key)} FOR UPDATE`,
  );
  if (!locked) return undefined;
  // This is a separate statement, so that it sees what the last holder of the lock wrote.
  const newest = await tx.maybe<{ version: string; number: number }>(
    sql`SELECT version, number FROM corpus_versions WHERE ${inScope(key)} ORDER BY number DESC LIMIT 1`,
  );
  return {
    projectId: key.projectId,
    scope: key.scope,
    liveVersion: locked.liveVersion,
    newestVersion: newest?.version ?? null,
    newestNumber: newest?.number ?? 0,
  };
}
