import { type Queryable, type Sql, sql } from '../../../common/database/index.js';
import { notErased } from '../access/readable-sql.js';
import { inScope, isDocument } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';
import type { DocumentRef } from '../documents/document-model.js';
import type { DocumentErased } from '../topics.js';

// These ignore access lists. They serve purges and legal holds, and no caller may be shown their text.

/** A subquery of the `text` of each version that this erasure is about to purge. */
export function textsToPurge({ projectId, scope, documentId, erasures }: DocumentErased): Sql {
  return sql`(
    SELECT text FROM document_versions
    WHERE ${isDocument({ projectId, scope, documentId })} AND generation < ${erasures})`;
}

/** A subquery of the `text` of each document version in the scope that has not been erased. */
export function textsKeptIn(key: ScopeKey): Sql {
  return sql`(SELECT text FROM document_versions d WHERE ${inScope(key)} AND ${notErased('d')})`;
}

/** Reads texts, including erased ones that a hold keeps stored. Deleted versions are left out. */
export async function textsEvenIfErased(
  db: Queryable,
  projectId: string,
  documents: DocumentRef[],
): Promise<string[]> {
  const rows = await db.rows<{ text: string }>(sql`
    SELECT text FROM document_versions d,
      jsonb_to_recordset(${JSON.stringify(documents)}::jsonb)
        AS wanted (scope text, "documentId" text, "documentVersion" text)
    WHERE (d.project_id, d.scope, d.document_id, d.document_version)
      = (${projectId}, wanted.scope, "documentId", "documentVersion")`);
  return rows.map(({ text }) => text);
}
