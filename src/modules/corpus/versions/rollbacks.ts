import { type Transaction, sql } from '../../../common/database/index.js';
import { type RevocationHandler, type Revocation, RevocationReplayer } from '../../audit/index.js';
import { AccessLists } from '../access/access-lists.js';
import { notErased } from '../access/readable-sql.js';
import { inScope, memberAt } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';
import { CorpusMembers, type DocumentChange } from './corpus-members.js';
import { lockScope } from './scope-lock.js';
import { VersionWriter } from './version-writer.js';

/**
 * The vault's record of a restoration that went live, or of a scope's deletion if `changes` is
 * null.
 */
export interface Rollback {
  changes: DocumentChange[] | null;
}

export const CORPUS_ROLLBACK = 'corpus-rollback';

/**
 * Replays a rollback on a restored backup. If the backup lacks the version that was rolled back to,
 * the document is retired. Text that was uploaded after the rollback stays.
 */
@RevocationReplayer()
export class RollbackReplayer implements RevocationHandler<Rollback> {
  readonly kind = CORPUS_ROLLBACK;

  constructor(
    private readonly writer: VersionWriter,
    private readonly members: CorpusMembers,
    private readonly lists: AccessLists,
  ) {}

  async replay(tx: Transaction, revocation: Revocation<Rollback>): Promise<void> {
    const { resource: scope, details, actor, at } = revocation;
    const projectId = String(revocation.projectId);
    const locked = await lockScope(tx, { projectId, scope });
    if (!locked?.liveVersion) return;
    const { liveVersion, newestVersion } = locked;
    const live = await tx.rows<{
      documentId: string;
      documentVersion: string;
      isLater: boolean;
    }>(sql`
      SELECT document_id, document_version, d.stored_at > ${at}::timestamptz AS is_later
      FROM corpus_members m JOIN document_versions d USING (project_id, scope, document_id, document_version)
      WHERE ${inScope(locked)}
        AND ${memberAt(sql`(SELECT number FROM corpus_versions WHERE version = ${liveVersion})`)}`);
    const serving = new Map(live.map((member) => [member.documentId, member]));
    const changes =
      details.changes ??
      live.map(({ documentId, documentVersion }) => ({
        documentId,
        before: documentVersion,
        after: null,
      }));
    const stored = await storedAmong(tx, locked, changes);

    // What a gate was holding back does not go live with this version.
    const held = await this.members.changes(projectId, scope, newestVersion, liveVersion, tx);
    const documents = new Map(held?.map(({ documentId, after }) => [documentId, after]));
    for (const { documentId, before, after } of changes) {
      const member = serving.get(documentId);
      if (member?.isLater) continue;
      if (after === null || stored.has(after)) documents.set(documentId, after);
      else if (member?.documentVersion === before) documents.set(documentId, null);
    }
    const version = await this.writer.write(tx, locked, { documents, actor });
    await this.writer.goLive(tx, locked, version, actor);
    await this.lists.applyProposed(tx, locked, actor);
    if (details.changes !== null || live.some(({ isLater }) => isLater)) return;
    await tx.run(sql`
      UPDATE corpus_scopes SET deleted_at = coalesce(deleted_at, ${at}::timestamptz) WHERE ${inScope(locked)}`);
  }
}

async function storedAmong(tx: Transaction, key: ScopeKey, changes: DocumentChange[]) {
  const rows = await tx.rows<{ documentVersion: string }>(sql`
    SELECT document_version FROM document_versions d
    WHERE ${inScope(key)} AND document_id = ANY(${changes.map(({ documentId }) => documentId)})
      AND ${notErased('d')}`);
  return new Set(rows.map(({ documentVersion }) => documentVersion));
}
