import { type Sql, raw, sql } from '../../../common/database/index.js';
import { type Reader, clearanceOf } from './clearance.js';

/** The alias of `corpus_members`, `document_versions` or `tombstones` in the enclosing statement. */
type Alias = 'm' | 'd' | 'e';

/** The rule of `HiddenDocuments`, for lists and counts. */
export function readableBy(caller: Reader, alias: Alias): Sql {
  return sql`${notErased(alias)} AND ${notClosedTo(caller, alias)}`;
}

export function notErased(alias: Alias): Sql {
  return sql`${raw(alias)}.generation >= coalesce(
    (SELECT erasures FROM tombstones WHERE ${sameDocumentAs(alias)}), 0)`;
}

export function notClosedTo(caller: Reader, alias: Alias): Sql {
  // Null, and so true, where there is no list and for an admin, whose clearance is null.
  const clearance = sql`${clearanceOf(caller)}::text[]`;
  return sql`coalesce((
    SELECT groups && ${clearance} AND (pending_groups = '{}' OR pending_groups && ${clearance})
      IS NOT FALSE
    FROM access_lists WHERE ${sameDocumentAs(alias)}), true)`;
}

function sameDocumentAs(alias: Alias): Sql {
  return raw(
    `(project_id, scope, document_id) = (${alias}.project_id, ${alias}.scope, ${alias}.document_id)`,
  );
}
