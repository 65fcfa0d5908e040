import { type Queryable, type Transaction, sql } from '../../../common/database/index.js';
import { inScope } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';
import { IS_LIST_OF_INCLUDED } from '../includes/include-rows.js';
import type { Restriction } from './hidden-documents.js';

/**
 * Reads the restrictions of some documents, or of the whole scope. An unrestricted document has no
 * entry.
 */
export function readRestrictions(
  db: Queryable,
  key: ScopeKey,
  documentIds?: readonly string[],
): Promise<Restriction[]> {
  const wanted = documentIds
    ? sql`${inScope(key)} AND document_id = ANY(${documentIds})`
    : inScope(key);
  return db.rows(sql`
    SELECT document_id, a.groups, a.pending_groups, coalesce(t.erasures, 0) AS erasures,
      t.erasures IS NOT NULL AND t.reinstated_at IS NULL AS barred, v.version_groups, n.included_lists
    FROM (SELECT * FROM access_lists WHERE ${wanted}) a
    FULL JOIN (SELECT * FROM tombstones WHERE ${wanted}) t USING (document_id)
    FULL JOIN (
      SELECT document_id, json_object_agg(document_version, groups) AS version_groups
      FROM version_lists WHERE ${wanted} AND groups <> '{}' GROUP BY document_id
    ) v USING (document_id)
    FULL JOIN (
      SELECT i.document_id,
        json_agg(json_build_object('documentVersion', i.document_version, 'groups', list)) AS included_lists
      FROM (SELECT * FROM document_includes WHERE ${wanted}) i JOIN access_lists a ON ${IS_LIST_OF_INCLUDED},
        LATERAL (VALUES (a.groups), (a.pending_groups)) AS lists (list)
      WHERE list <> '{}' GROUP BY i.document_id
    ) n USING (document_id)`);
}

/** Invalidates every process's cache of the scope's restrictions. */
export async function retagRestrictions(tx: Transaction, key: ScopeKey): Promise<void> {
  await tx.run(
    sql`UPDATE corpus_scopes SET restrictions_tag = gen_random_uuid() WHERE ${inScope(key)}`,
  );
}
