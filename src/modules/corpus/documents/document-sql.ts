import { type Queryable, type Sql, sql } from '../../../common/database/index.js';
import type { DocumentKey } from './document-identity.js';

export function isDocument({ projectId, scope, documentId }: DocumentKey): Sql {
  return sql`(project_id, scope, document_id) = (${projectId}, ${scope}, ${documentId})`;
}

export async function wasStored(db: Queryable, key: DocumentKey): Promise<boolean> {
  return (await db.run(sql`SELECT FROM document_versions WHERE ${isDocument(key)} LIMIT 1`)) > 0;
}
