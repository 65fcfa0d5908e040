import { type Queryable, type Sql, sql } from '../../../common/database/index.js';
import type { DocumentKey } from '../documents/document-identity.js';
import type { Tombstone } from '../entities/tombstone.entity.js';
import type { DocumentErased } from '../topics.js';

export function erasureNotice(tombstone: Tombstone): DocumentErased {
  const { projectId, scope, documentId, erasures, erasedBy, erasedAt } = tombstone;
  return { projectId, scope, documentId, erasures, erasedBy, erasedAt: erasedAt.toISOString() };
}

export function auditResource({ projectId, scope, documentId }: DocumentKey) {
  return { projectId, resource: `${scope}/${documentId}`, details: { scope, documentId } };
}

/** Reads the tombstones that meet `condition`, in which the table's alias is `e`. */
export function tombstonesWhere(db: Queryable, condition: Sql): Promise<Tombstone[]> {
  return db.rows(sql`SELECT * FROM tombstones e WHERE ${condition}`);
}
