import { type Queryable, sql } from '../../../common/database/index.js';
import { inScope, isDocument } from '../conditions.js';
import type { DocumentKey, ScopeKey } from './document-identity.js';

/** Whether this database has ever had the document, alone or included in a page, though its text may be gone by now. */
export async function wasStored(db: Queryable, key: DocumentKey): Promise<boolean> {
  const found = await db.maybe(sql`
    SELECT FROM document_versions WHERE ${isDocument(key)}
    UNION ALL SELECT FROM collected_documents WHERE ${isDocument(key)}
    UNION ALL SELECT FROM tombstones WHERE ${isDocument(key)}
    UNION ALL SELECT FROM erased_files WHERE ${isDocument(key)}
    UNION ALL SELECT FROM document_includes WHERE ${inScope(key)} AND included_id = ${key.documentId}
    LIMIT 1`);
  return found !== undefined;
}

/** Those of the ids that name a document with a stored version, or one that was erased. */
export async function storedOrErased(
  db: Queryable,
  key: ScopeKey,
  documentIds: string[],
): Promise<string[]> {
  const named = sql`${inScope(key)} AND document_id = ANY(${documentIds})`;
  const rows = await db.rows<{ documentId: string }>(sql`
    SELECT document_id FROM document_versions WHERE ${named}
    UNION SELECT document_id FROM tombstones WHERE ${named}`);
  return rows.map(({ documentId }) => documentId);
}

/** Whether this database has ever had the scope, though it may have been deleted since. */
export async function scopeWasStored(db: Queryable, key: ScopeKey): Promise<boolean> {
  return (await db.maybe(sql`SELECT FROM corpus_scopes WHERE ${inScope(key)}`)) !== undefined;
}
