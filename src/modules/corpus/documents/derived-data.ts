import { type Sql, sql, type Transaction } from '../../../common/database/index.js';
import { inScope } from '../conditions.js';
import type { ScopeKey } from './document-identity.js';
import type { DocumentRef } from './document-model.js';

// For modules that store data derived from documents, which must not outlive the documents.

/** A subquery of the project's document versions. Lock its rows `FOR KEY SHARE` to refer to them. */
export function storedVersionsOf(projectId: string): Sql {
  return sql`(
    SELECT project_id, scope, document_id, document_version FROM document_versions
    WHERE project_id = ${projectId})`;
}

/** Keeps the documents stored until `tx` ends. False if one of them has gone or is going. */
export async function holdAgainstCollection(
  tx: Transaction,
  key: ScopeKey,
  documents: DocumentRef[],
): Promise<boolean> {
  // The scope before its documents, as collection locks them, or the two could deadlock.
  await tx.run(sql`SELECT FROM corpus_scopes WHERE ${inScope(key)} FOR KEY SHARE`);
  const locked = await tx.run(sql`
    SELECT FROM document_versions
    WHERE ${inScope(key)} AND document_id = ANY(${documents.map(({ documentId }) => documentId)})
      AND document_version = ANY(${documents.map(({ documentVersion }) => documentVersion)})
    FOR KEY SHARE SKIP LOCKED`);
  return locked >= documents.length;
}
