import { type Queryable, type Sql, sql } from '../../../common/database/index.js';
import { inScope } from '../conditions.js';
import type { DocumentKey, ScopeKey } from '../documents/document-identity.js';
import { earlierNamesOfIncluded, laterNamesOfIncluded } from '../includes/included-files.js';

export interface EarlierName {
  documentId: string;
  earlierId: string;
  /** The number of the corpus version by which the text had left that name. */
  number: number;
  /** Whether the scope has a document of that name again. */
  reused: boolean;
}

/** The names that documents and included files had before, through any number of renames. */
export async function earlierNames(
  db: Queryable,
  key: ScopeKey,
  documentIds: readonly string[],
): Promise<EarlierName[]> {
  const names = await earlierNamesOfDocuments(db, key, documentIds);
  const included = (await earlierNamesOfIncluded(db, key, documentIds)).filter(
    ({ documentId, earlierId }) =>
      !names.some((name) => name.documentId === documentId && name.earlierId === earlierId),
  );
  // The number only matters for a name that is in use again.
  return [...names, ...included.map((name) => ({ ...name, number: 0, reused: false }))];
}

function earlierNamesOfDocuments(
  db: Queryable,
  key: ScopeKey,
  documentIds: readonly string[],
): Promise<EarlierName[]> {
  return db.rows(sql`
    WITH RECURSIVE names AS (
      SELECT later_id AS document_id, earlier_id, number FROM document_renames
      WHERE ${inScope(key)} AND later_id = ANY(${documentIds})
      UNION
      SELECT names.document_id, r.earlier_id, r.number FROM names, LATERAL (
        SELECT earlier_id, number FROM document_renames
        WHERE ${inScope(key)} AND later_id = names.earlier_id AND number < names.number
        OFFSET 0
      ) r
    )
    SELECT document_id, earlier_id, max(number) AS number,
      ${isMember(key, sql`names.earlier_id`)} AS reused
    FROM names WHERE earlier_id <> document_id GROUP BY document_id, earlier_id ORDER BY earlier_id`);
}

/**
 * The later names of a retired document's exact bytes. A file that was edited as it was renamed is
 * left out, since the edit may have removed just what is to be erased.
 */
export async function laterNames(db: Queryable, key: DocumentKey): Promise<string[]> {
  const rows = await db.rows<{ id: string }>(sql`
    WITH RECURSIVE names AS (
      SELECT ${key.documentId}::text COLLATE "C" AS id, 0 AS number
      UNION
      SELECT r.later_id, r.number FROM names JOIN document_renames r ON r.earlier_id = names.id
      WHERE ${inScope(key)} AND r.unedited AND r.number > names.number
        AND NOT ${isMember(key, sql`names.id`)}
    )
    SELECT DISTINCT id FROM names WHERE id <> ${key.documentId} ORDER BY id`);
  return [...new Set([...rows.map(({ id }) => id), ...(await laterNamesOfIncluded(db, key))])];
}

function isMember(key: ScopeKey, documentId: Sql): Sql {
  return sql`(SELECT count(*) > 0 FROM corpus_members m
    WHERE ${inScope(key)} AND m.document_id = ${documentId} AND until_number IS NULL)`;
}
