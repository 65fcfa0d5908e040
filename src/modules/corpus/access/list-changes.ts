import { type Queryable, sql } from '../../../common/database/index.js';
import { inScope, memberAt } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';

/** The vault's record of a change of access lists. */
export interface ListChange {
  acl: string[];
  /** Each document with the version that the list was meant for, or null if none is live. */
  documents: { documentId: string; documentVersion: string | null }[];
}

/**
 * Builds the vault's record. Call it after the change, so that a proposed list names its version.
 */
export async function describeListChange(
  db: Queryable,
  key: ScopeKey,
  acl: string[],
  documentIds: string[],
): Promise<ListChange> {
  const documents = await db.rows<ListChange['documents'][number]>(sql`
    SELECT id AS document_id, coalesce(
      (SELECT pending_version FROM access_lists WHERE ${inScope(key)} AND document_id = id),
      (SELECT document_version FROM corpus_members m
        WHERE ${inScope(key)} AND document_id = id AND ${memberAt(sql`live.number`)})
    ) AS document_version
    FROM unnest(${documentIds}::text[]) AS id LEFT JOIN (
      SELECT number FROM corpus_versions
      WHERE version = (SELECT live_version FROM corpus_scopes WHERE ${inScope(key)})
    ) live ON true`);
  return { acl, documents };
}
