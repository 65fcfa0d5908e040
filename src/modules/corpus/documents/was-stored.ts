import { type Queryable, sql } from '../../../common/database/index.js';
import { isDocument } from '../conditions.js';
import type { DocumentKey } from './document-identity.js';

/** Whether this database has ever had the document, though its text may be gone by now. */
export async function wasStored(db: Queryable, key: DocumentKey): Promise<boolean> {
  const found = await db.maybe(sql`
    SELECT FROM document_versions WHERE ${isDocument(key)}
    UNION ALL SELECT FROM collected_documents WHERE ${isDocument(key)}
    UNION ALL SELECT FROM tombstones WHERE ${isDocument(key)}
    LIMIT 1`);
  return found !== undefined;
}
