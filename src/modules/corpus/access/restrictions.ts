import { type Queryable, type Transaction, sql } from '../../../common/database/index.js';
import { inScope } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';
import type { Restriction } from './hidden-documents.js';

/** Of the whole scope, or of some documents. A document with no restriction has no entry. */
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
      t.erasures IS NOT NULL AND t.reinstated_at IS NULL AS barred
    FROM (SELECT * FROM access_lists WHERE ${wanted}) a
    FULL JOIN (SELECT * FROM tombstones WHERE ${wanted}) t USING (document_id)`);
}

/** Tells every process that what it has cached of the scope's restrictions is out of date. */
export async function retagRestrictions(tx: Transaction, key: ScopeKey): Promise<void> {
  await tx.run(
    sql`UPDATE corpus_scopes SET restrictions_tag = gen_random_uuid() WHERE ${inScope(key)}`,
  );
}
