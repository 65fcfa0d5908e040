import { type Queryable, sql } from '../../../common/database/index.js';
import { inScope, isDocument } from '../conditions.js';
import type { DocumentKey } from './document-identity.js';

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
