import { Injectable } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { Database, sql } from '../../../common/database/index.js';
import { AuditLog, RevocationLog } from '../../audit/index.js';
import type { Principal } from '../../auth/index.js';
import type { ScopeDeletionView } from '../api/corpus.views.js';
import { inScope } from '../conditions.js';
import { OnScopeDeletion } from '../extension-points.js';
import { scopeNotFound } from '../problems.js';
import { CORPUS_ROLLBACK, type Rollback } from './rollbacks.js';
import { lockScope } from './scope-lock.js';
import { VersionWriter } from './version-writer.js';

/**
 * Retires every document and takes the scope out of lists and questions. Old reports stay
 * readable, under the same access lists, and the next version to go live brings the scope back.
 */
@Injectable()
export class ScopeDeletionService {
  constructor(
    private readonly db: Database,
    private readonly discovery: DiscoveryService,
    private readonly writer: VersionWriter,
    private readonly audit: AuditLog,
    private readonly revocations: RevocationLog,
  ) {}

  /** Deletes a scope, bypassing the publication gate. Deleting again changes nothing. */
  delete({ projectId, subject: actor }: Principal, scope: string): Promise<ScopeDeletionView> {
    return this.db.transaction(async (tx) => {
      const locked = await lockScope(tx, { projectId, scope });
      if (!locked) throw scopeNotFound(scope);
      const members = await tx.rows<{ documentId: string }>(
        sql`SELECT document_id FROM corpus_members WHERE ${inScope(locked)} AND until_number IS NULL`,
      );
      const documents = new Map(members.map(({ documentId }) => [documentId, null]));
      const version = await this.writer.write(tx, locked, { documents, actor });
      await this.writer.goLive(tx, locked, version, actor);
      for (const listener of OnScopeDeletion.find(this.discovery))
        await listener.scopeDeleted(tx, locked, actor);
      const marked = await tx.run(
        sql`UPDATE corpus_scopes SET deleted_at = now() WHERE ${inScope(locked)} AND deleted_at IS NULL`,
      );
      if (marked > 0) {
        const entry = { projectId, actor, resource: scope };
        await this.audit.record(tx, { ...entry, action: 'corpus.deleted' });
        const details: Rollback = { changes: null };
        await this.revocations.record(tx, { ...entry, kind: CORPUS_ROLLBACK, details });
      }
      return tx.one(sql`SELECT scope, deleted_at FROM corpus_scopes WHERE ${inScope(locked)}`);
    });
  }
}
