import { type Sql, type Transaction, sql } from '../../common/database/index.js';
import {
  AuditLog,
  type RevocationHandler,
  type Revocation,
  RevocationLog,
  RevocationReplayer,
} from '../audit/index.js';
import {
  type ScopeDeletionListener,
  type ScopeKey,
  OnScopeDeletion,
  SourceFolders,
} from '../corpus/index.js';
import { findSource, folderOf } from './source-rows.js';
import { SyncQueue } from './sync/sync-queue.js';

/**
 * Replays source changes on a restored backup. A removed source is removed again. An edited one is
 * paused, or it would sync with its old filters and credentials.
 */
@RevocationReplayer()
export class SourceReplayer implements RevocationHandler<{ removed: boolean }> {
  readonly kind = 'source';

  constructor(
    private readonly folders: SourceFolders,
    private readonly queue: SyncQueue,
    private readonly audit: AuditLog,
  ) {}

  async replay(tx: Transaction, { resource, details, actor }: Revocation<{ removed: boolean }>) {
    const source = await findSource(tx, resource);
    if (!source) return;
    await this.folders.lock(tx, source);
    await pause(tx, this.queue, sql`id = ${resource}`);
    if (details.removed) {
      await this.folders.remove(tx, source, folderOf(resource));
      await tx.run(sql`DELETE FROM sources WHERE id = ${resource}`);
    }
    const action = details.removed ? 'source.deleted' : 'source.paused';
    await this.audit.record(tx, { projectId: source.projectId, actor, action, resource });
  }
}

/** Pauses the sources of a deleted scope, whose next sync would bring the scope back. */
@OnScopeDeletion()
export class DeletedScopeListener implements ScopeDeletionListener {
  constructor(
    private readonly queue: SyncQueue,
    private readonly revocations: RevocationLog,
  ) {}

  async scopeDeleted(tx: Transaction, { projectId, scope }: ScopeKey, actor: string) {
    const paused = await pause(tx, this.queue, sql`(project_id, scope) = (${projectId}, ${scope})`);
    for (const { id: resource } of paused) {
      await this.revocations.record(tx, {
        kind: 'source',
        projectId,
        resource,
        details: { removed: false },
        actor,
      });
    }
  }
}

async function pause(tx: Transaction, queue: SyncQueue, condition: Sql) {
  const paused = await tx.rows<{ id: string }>(
    sql`UPDATE sources SET paused = true, next_sync_at = NULL WHERE ${condition} RETURNING id`,
  );
  for (const { id } of paused) await queue.cancel(tx, id);
  return paused;
}
