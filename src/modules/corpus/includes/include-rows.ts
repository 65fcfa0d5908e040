import { type Sql, type Transaction, raw, sql } from '../../../common/database/index.js';
import { inScope, isDocument } from '../conditions.js';
import {
  type DocumentKey,
  isErasedVersion,
  type ScopeKey,
} from '../documents/document-identity.js';

/** A version of a page, and one file whose text it holds. */
export interface Inclusion {
  documentId: string;
  documentVersion: string;
  includedId: string;
}

/** Whether the access list `a` is that of the file of the inclusion `i`. */
export const IS_LIST_OF_INCLUDED = raw(
  `(a.project_id, a.scope, a.document_id) = (i.project_id, i.scope, i.included_id)`,
);

/** Whether the inclusion `i` is of the version that the row with that alias names. */
export function isInclusionOf(alias: 'm' | 'd'): Sql {
  return raw(`(i.project_id, i.scope, i.document_id, i.document_version)
    = (${alias}.project_id, ${alias}.scope, ${alias}.document_id, ${alias}.document_version)`);
}

export async function insertInclusions(
  tx: Transaction,
  key: ScopeKey,
  inclusions: Inclusion[],
  { inVault = false } = {},
): Promise<void> {
  await tx.run(sql`
    INSERT INTO document_includes (project_id, scope, in_vault, document_id, document_version, included_id)
    SELECT ${key.projectId}, ${key.scope}, ${inVault}, * FROM json_to_recordset(${JSON.stringify(inclusions)})
      AS inclusion ("documentId" text, "documentVersion" text, "includedId" text)
    ON CONFLICT DO NOTHING`);
}

export async function copyInclusions(tx: Transaction, key: DocumentKey, from: string, to: string) {
  await tx.run(sql`
    INSERT INTO document_includes (project_id, scope, document_id, document_version, included_id)
    SELECT project_id, scope, document_id, ${to}, included_id FROM document_includes
    WHERE ${isDocument(key)} AND document_version = ${from}
    ON CONFLICT DO NOTHING`);
}

/**
 * Finds the other documents that include a file in a version which is not erased yet. A document
 * `survives` if its current version no longer includes the file.
 */
export async function includersOf(tx: Transaction, key: DocumentKey) {
  const rows = await tx.rows<{
    documentId: string;
    versions: string[];
    erasures: number;
    newest: string | null;
  }>(sql`
    SELECT document_id, versions,
      coalesce((SELECT erasures FROM tombstones WHERE ${inScope(key)} AND document_id = i.document_id), 0) AS erasures,
      (SELECT document_version FROM corpus_members
        WHERE ${inScope(key)} AND document_id = i.document_id AND until_number IS NULL) AS newest
    FROM (
      SELECT document_id, array_agg(document_version) AS versions FROM document_includes
      WHERE ${inScope(key)} AND included_id = ${key.documentId} AND document_id <> included_id
      GROUP BY document_id
    ) i ORDER BY document_id`);
  return rows
    .filter(({ versions, erasures }) =>
      versions.some((version) => !isErasedVersion(version, erasures)),
    )
    .map(({ documentId, versions, erasures, newest }) => {
      return { documentId, erasures, survives: newest !== null && !versions.includes(newest) };
    });
}
