import { Injectable } from '@nestjs/common';
import { type Transaction, sql } from '../../../common/database/index.js';
import { AuditLog } from '../../audit/index.js';
import { type LockedScope, retagRestrictions } from '../versions/scope-lock.js';

export interface AccessChange {
  documentId: string;
  /** Empty opens the document to its project. Absent keeps its list. */
  acl?: readonly string[] | null;
}

@Injectable()
export class AccessLists {
  constructor(private readonly audit: AuditLog) {}

  /** If any change has an `acl`, `tx` must hold the withdrawal lock exclusively. */
  async apply(tx: Transaction, locked: LockedScope, changes: AccessChange[], actor: string) {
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
