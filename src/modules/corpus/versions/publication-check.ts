import { type Transaction, sql } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import type { HiddenDocuments } from '../access/hidden-documents.js';
import { inScope } from '../conditions.js';
import { documentErased, documentNotFound } from '../problems.js';
import type { Publication } from './corpus-publisher.js';
import type { LockedScope } from './scope-lock.js';

/** Refuses a publication that names an erased, closed or unknown document. */
export async function checkPublication(
  tx: Transaction,
  locked: LockedScope,
  { put, retire }: Publication,
  hidden: HiddenDocuments,
): Promise<void> {
  const putIds = put.map(({ documentId }) => documentId);
  const earlierIds = put.flatMap(({ renamedFrom }) => renamedFrom ?? []);
  if (put.some(({ documentId, renamedFrom }) => documentId === renamedFrom)) {
    throw Problem.invalid('A document cannot be renamed from its own id.');
  }
  const closed = [...putIds, ...retire, ...earlierIds].find((documentId) =>
    hidden.closes(documentId),
  );
  if (closed !== undefined) throw documentNotFound(locked.scope, closed);
  const erased = put.find((document) => hidden.erased(document));
  if (erased) throw documentErased(erased.documentId);

  const unknown = await tx.maybe<{ documentId: string }>(sql`
    SELECT document_id FROM (
      SELECT * FROM unnest(${putIds}::text[], ${put.map((item) => item.documentVersion)}::text[])
      EXCEPT
      SELECT document_id, document_version FROM document_versions
      WHERE ${inScope(locked)} AND document_id = ANY(${putIds})
    ) AS unstored (document_id)
    UNION ALL (
      SELECT unnest(${retire}::text[])
      EXCEPT
      SELECT document_id FROM corpus_members
      WHERE ${inScope(locked)} AND document_id = ANY(${retire}) AND until_number IS NULL
    )
    UNION ALL (
      SELECT unnest(${earlierIds}::text[])
      EXCEPT
      SELECT document_id FROM corpus_members WHERE ${inScope(locked)} AND document_id = ANY(${earlierIds})
    )
    LIMIT 1`);
  if (unknown) throw documentNotFound(locked.scope, unknown.documentId);
}
