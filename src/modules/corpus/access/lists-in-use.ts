import { type Queryable, sql } from '../../../common/database/index.js';
import { inScope } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';

/** By corpus version, the distinct access lists that its documents have now. An empty list is open. */
export type ListsByVersion = ReadonlyMap<string, readonly string[][]>;

/**
 * Finds the access lists of each version. It may return too many, but never too few: a list counts
 * from the first version that holds one of its documents to the last, and a list on a file that no
 * version holds counts for all versions.
 */
export async function listsInUse(
  db: Queryable,
  key: ScopeKey,
  versions: readonly string[],
): Promise<ListsByVersion> {
  const rows = await db.rows<{ version: string; lists: string[][] | null }>(sql`
    WITH spans AS MATERIALIZED (
      SELECT list, min(coalesce(from_number, 0)) AS since,
        max(coalesce(until_number, 2147483647)) AS until
      FROM (
        SELECT m.*, groups AS own_groups FROM corpus_members m
        LEFT JOIN version_lists USING (project_id, scope, document_id, document_version)
        WHERE ${inScope(key)}) m
      FULL JOIN (SELECT * FROM access_lists WHERE ${inScope(key)}) a USING (document_id),
        LATERAL (VALUES (coalesce(groups, '{}')), (nullif(pending_groups, '{}')), (own_groups))
          lists (list)
      WHERE list IS NOT NULL AND (from_number IS NOT NULL
        OR a.document_id NOT IN (SELECT document_id FROM collected_documents WHERE ${inScope(key)}))
      GROUP BY list)
    SELECT version, (
      SELECT json_agg(list ORDER BY list) FROM spans WHERE since <= number AND number < until) AS lists
    FROM corpus_versions WHERE ${inScope(key)} AND version = ANY(${versions})`);
  return new Map(rows.map(({ version, lists }) => [version, lists ?? []]));
}
