import { type Queryable, type Transaction, sql } from '../../../common/database/index.js';
import { inScope, memberAt } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';
import { ownFolders } from '../names.js';

/** The patterns that choose a folder's files. */
export interface FolderGlobs {
  include: string[];
  exclude: string[];
}

export interface Folder extends FolderGlobs {
  name: string;
  /** The list of its new documents. Null follows the scope's default. */
  acl: string[] | null;
  baseUrl: string | null;
}

export function readFolders(db: Queryable, key: ScopeKey): Promise<Folder[]> {
  return db.rows(sql`
    SELECT folder AS name, groups AS acl, base_url, include, exclude
    FROM corpus_folders WHERE ${inScope(key)}`);
}

/** Stores the folder, and gives it the documents of its former names and those of no known origin. */
export async function saveFolder(
  tx: Transaction,
  key: ScopeKey,
  { name, acl, baseUrl }: Omit<Folder, keyof FolderGlobs>,
  formerNames: string[],
): Promise<void> {
  const adopted = ownFolders([name, ...formerNames]).filter((former) => former !== name);
  await tx.run(sql`
    WITH adopted AS (
      UPDATE document_folders SET folder = ${name} WHERE ${inScope(key)} AND folder = ANY(${adopted})
    ), forgotten AS (
      DELETE FROM corpus_folders WHERE ${inScope(key)} AND folder = ANY(${adopted})
    )
    INSERT INTO corpus_folders (project_id, scope, folder, groups, base_url)
    VALUES (${key.projectId}, ${key.scope}, ${name}, ${acl}, ${baseUrl})
    ON CONFLICT (project_id, scope, folder)
      DO UPDATE SET groups = excluded.groups, base_url = excluded.base_url`);
}

export async function saveGlobs(tx: Transaction, key: ScopeKey, name: string, globs: FolderGlobs) {
  await tx.run(sql`
    INSERT INTO corpus_folders (project_id, scope, folder, include, exclude)
    VALUES (${key.projectId}, ${key.scope}, ${name}, ${globs.include}, ${globs.exclude})
    ON CONFLICT (project_id, scope, folder)
      DO UPDATE SET include = excluded.include, exclude = excluded.exclude`);
}

/** Whether the scope has no other folder, and its version with that number no other document. */
export async function isSoleSource(db: Queryable, key: ScopeKey, folder: string, number: number) {
  const other = await db.maybe(sql`
    SELECT folder FROM corpus_folders WHERE ${inScope(key)} AND folder <> ${folder}
    UNION ALL (
      SELECT document_id FROM corpus_members m WHERE ${inScope(key)} AND ${memberAt(number)}
      EXCEPT SELECT document_id FROM document_folders WHERE ${inScope(key)} AND folder = ${folder})
    LIMIT 1`);
  return other === undefined;
}

/** Records which folder documents came from, or with null that they came from none. */
export async function assignFolder(
  tx: Transaction,
  key: ScopeKey,
  documentIds: string[],
  folder: string | null,
): Promise<void> {
  if (documentIds.length === 0) return;
  await tx.run(
    folder === null
      ? sql`DELETE FROM document_folders WHERE ${inScope(key)} AND document_id = ANY(${documentIds})`
      : sql`
        INSERT INTO document_folders AS f (project_id, scope, document_id, folder)
        SELECT ${key.projectId}, ${key.scope}, unnest(${documentIds}::text[]), ${folder}
        ON CONFLICT (project_id, scope, document_id) DO UPDATE SET folder = excluded.folder
        WHERE f.folder <> excluded.folder`,
  );
}

/** Each folder with those of `documents` that came from it. */
export async function describeFolders(
  db: Queryable,
  key: ScopeKey,
  documents: { documentId: string }[],
): Promise<(Folder & { documentIds: string[] })[]> {
  const rows = await db.rows<Folder & { documentIds: string[] | null }>(sql`
    SELECT folder AS name, groups AS acl, base_url, document_ids,
      coalesce(include, '{}') AS include, coalesce(exclude, '{}') AS exclude
    FROM (SELECT * FROM corpus_folders WHERE ${inScope(key)}) settings FULL JOIN (
      SELECT folder, json_agg(document_id ORDER BY document_id) AS document_ids
      FROM document_folders WHERE ${inScope(key)} GROUP BY folder
    ) contents USING (folder)
    ORDER BY folder`);
  const shown = new Set(documents.map(({ documentId }) => documentId));
  return rows.map((row) => ({
    ...row,
    documentIds: (row.documentIds ?? []).filter((documentId) => shown.has(documentId)),
  }));
}

/** The ids, retired ones too, whose list shares no group with `acl`, and the folder that each came from. */
export function documentsWithDisjointLists(db: Queryable, key: ScopeKey, acl: string[]) {
  return db.rows<{ documentId: string; folder: string | null }>(sql`
    SELECT document_id, folder
    FROM access_lists a LEFT JOIN document_folders USING (project_id, scope, document_id)
    WHERE ${inScope(key)} AND a.groups <> '{}' AND NOT a.groups && ${acl}::text[]`);
}

export async function retiredFrom(db: Queryable, key: ScopeKey, folder: string) {
  const rows = await db.rows<{ documentId: string }>(sql`
    SELECT document_id FROM document_folders WHERE ${inScope(key)} AND folder = ${folder}
    EXCEPT SELECT document_id FROM corpus_members WHERE ${inScope(key)} AND until_number IS NULL`);
  return rows.map(({ documentId }) => documentId);
}
