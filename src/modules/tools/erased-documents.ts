import { type Sql, sql } from '../../common/database/index.js';
import { type DocumentErased, type DocumentRef, isErasedVersion } from '../corpus/index.js';

/** For a table with `project_id` and a list of `documents`: the rows that name any version. */
export function namesDocument({ projectId, scope, documentId }: DocumentErased): Sql {
  return sql`project_id = ${projectId} AND documents @> ${JSON.stringify([{ scope, documentId }])}`;
}

/** A version that was stored after a reinstatement is not covered. */
export function coveredBy({ scope, documentId, erasures }: DocumentErased) {
  return ({ documents }: { documents: DocumentRef[] }) =>
    documents.some(
      (ref) =>
        ref.scope === scope &&
        ref.documentId === documentId &&
        isErasedVersion(ref.documentVersion, erasures),
    );
}
