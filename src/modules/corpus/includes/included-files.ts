import { type Queryable, type Sql, type Transaction, sql } from '../../../common/database/index.js';
import type { Draft } from '../../parsing/index.js';
import { inScope } from '../conditions.js';
import type { DocumentKey, ScopeKey } from '../documents/document-identity.js';
import { isInclusionOf } from './include-rows.js';

/** The files that a draft includes. A blank file has an empty hash, so that it matches no other. */
export function includedFilesOf({
  includes,
  includeHashes,
}: Pick<Draft, 'includes' | 'includeHashes'>) {
  return includes.map((id, at) => ({ id, sha256: includeHashes[at] ?? '' }));
}

export async function insertIncludedFiles(
  tx: Transaction,
  key: ScopeKey,
  files: { id: string; sha256: string }[],
): Promise<void> {
  await tx.run(sql`
    INSERT INTO included_files (project_id, scope, included_id, sha256)
    SELECT DISTINCT ${key.projectId}, ${key.scope}, id, sha256
    FROM json_to_recordset(${JSON.stringify(files)}) AS file (id text, sha256 text) WHERE sha256 <> ''
    ON CONFLICT (project_id, scope, included_id, sha256) DO UPDATE SET seen_at = now()`);
}

export function hashesOfIncluded(key: DocumentKey): Sql {
  return sql`SELECT sha256 FROM included_files WHERE ${inScope(key)} AND included_id = ${key.documentId}`;
}

/**
 * The earlier names of included files, through any number of renames. A copy still in use is not
 * one.
 */
export function earlierNamesOfIncluded(db: Queryable, key: ScopeKey, ids: readonly string[]) {
  return db.rows<{ documentId: string; earlierId: string }>(sql`
    WITH RECURSIVE names AS (
      SELECT included_id AS document_id, included_id AS earlier_id FROM included_files
      WHERE ${inScope(key)} AND included_id = ANY(${ids})
      UNION
      SELECT names.document_id, other.included_id
      FROM names JOIN included_files own ON own.included_id = names.earlier_id
      JOIN included_files other USING (project_id, scope, sha256)
      WHERE ${inScope(key)} AND NOT ${isInUse(key, sql`other.included_id`)}
    )
    SELECT * FROM names WHERE earlier_id <> document_id ORDER BY earlier_id`);
}

/** The names under which the exact bytes of a file that is no longer in use are included now. */
export async function laterNamesOfIncluded(db: Queryable, key: DocumentKey): Promise<string[]> {
  const rows = await db.rows<{ includedId: string }>(sql`
    SELECT included_id FROM (
      SELECT DISTINCT ON (included_id) included_id, sha256 FROM included_files
      WHERE ${inScope(key)} ORDER BY included_id, seen_at DESC
    ) newest
    WHERE sha256 IN (${hashesOfIncluded(key)}) AND ${isInUse(key, sql`newest.included_id`)}
      AND NOT ${isInUse(key, sql`${key.documentId}`)}`);
  return rows.map(({ includedId }) => includedId);
}

/** Whether the scope's newest version has the file, as a document or included in one. */
function isInUse({ projectId, scope }: ScopeKey, id: Sql): Sql {
  const isNewest = sql`m.project_id = ${projectId} AND m.scope = ${scope} AND m.until_number IS NULL`;
  return sql`(EXISTS (SELECT FROM corpus_members m WHERE ${isNewest} AND m.document_id = ${id})
    OR EXISTS (SELECT FROM document_includes i JOIN corpus_members m ON ${isInclusionOf('m')}
      WHERE ${isNewest} AND i.included_id = ${id}))`;
}
