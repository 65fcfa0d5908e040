import { Injectable } from '@nestjs/common';
import { Database, type Transaction, sql } from '../../../common/database/index.js';
import { AuditLog } from '../../audit/index.js';
import type { Principal } from '../../auth/index.js';
import { wasStored } from '../documents/document-sql.js';
import { documentNotFound } from '../refusals.js';
import { type ScopeKey, lockScope, retagRestrictions } from '../versions/scope-lock.js';
import { DocumentAccess } from './document-access.js';
import { lockWithdrawals } from './withdrawal-lock.js';

export interface AccessChange {
  documentId: string;
  /** Empty opens the document to its project. Absent keeps its list. */
  acl?: readonly string[] | null;
}

@Injectable()
export class AccessLists {
  constructor(
    private readonly db: Database,
    private readonly access: DocumentAccess,
    private readonly audit: AuditLog,
  ) {}

  /** Also for a retired document, which old reports may still quote. */
  set(caller: Principal, scope: string, documentId: string, acl: string[]): Promise<void> {
    const key = { projectId: caller.projectId, scope, documentId };
    return this.db.transaction(async (tx) => {
      await lockWithdrawals(tx, key.projectId, 'exclusive');
      const locked = await lockScope(tx, key);
      const hidden = await this.access.hiddenAmong(tx, caller, scope, [documentId]);
      if (!locked || hidden.closes(documentId) || !(await wasStored(tx, key))) {
        throw documentNotFound(scope, documentId);
      }
      await this.apply(tx, locked, [{ documentId, acl }], caller.subject);
    });
  }

  /** `tx` holds the scope's lock and, if any change has an `acl`, the exclusive withdrawal lock. */
  async apply(tx: Transaction, locked: ScopeKey, changes: AccessChange[], actor: string) {
    const { projectId, scope } = locked;
    for (const { acl, documentIds } of byList(changes)) {
      const changed = await tx.rows<{ documentId: string }>(
        acl.length === 0
          ? sql`
            DELETE FROM access_lists
            WHERE (project_id, scope) = (${projectId}, ${scope}) AND document_id = ANY(${documentIds})
            RETURNING document_id`
          : sql`
            INSERT INTO access_lists AS a (project_id, scope, document_id, groups)
            SELECT ${projectId}, ${scope}, unnest(${documentIds}::text[]), ${acl}::text[]
            ON CONFLICT (project_id, scope, document_id) DO UPDATE SET groups = excluded.groups
            WHERE a.groups <> excluded.groups
            RETURNING document_id`,
      );
      if (changed.length === 0) continue;
      await retagRestrictions(tx, locked);
      await this.audit.record(tx, {
        projectId,
        actor,
        action: 'document.access_changed',
        subject: scope,
        details: { acl, documentIds: changed.map(({ documentId }) => documentId) },
      });
    }
  }
}

/** A folder gives all its files one list, which then takes one statement and one audit entry. */
function byList(changes: AccessChange[]): Iterable<{ acl: string[]; documentIds: string[] }> {
  const lists = new Map<string, { acl: string[]; documentIds: string[] }>();
  for (const change of changes) {
    if (!change.acl) continue;
    const acl = [...new Set(change.acl)].sort();
    const key = JSON.stringify(acl);
    const list = lists.get(key) ?? { acl, documentIds: [] };
    list.documentIds.push(change.documentId);
    lists.set(key, list);
  }
  return lists.values();
}
