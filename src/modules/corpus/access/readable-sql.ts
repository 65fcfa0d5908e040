import { type Sql, raw, sql } from '../../../common/database/index.js';
import { IS_LIST_OF_INCLUDED, isInclusionOf } from '../includes/include-rows.js';
import { type Reader, clearanceOf } from './clearance.js';

/** The alias of `corpus_members`, `document_versions` or `tombstones` in the enclosing statement. */
type Alias = 'm' | 'd' | 'e';

/** The rule of `HiddenDocuments` as a SQL condition, for lists and counts. */
export function readableBy(caller: Reader, alias: Exclude<Alias, 'e'>): Sql {
  return sql`${notErased(alias)} AND ${notClosedTo(caller, alias)} AND coalesce((
    SELECT groups = '{}' OR groups && ${clearanceOf(caller)}::text[] FROM version_lists
    WHERE ${sameDocumentAs(alias)} AND document_version = ${raw(alias)}.document_version), true)
    AND (SELECT count(*) = 0 FROM document_includes i JOIN access_lists a ON ${IS_LIST_OF_INCLUDED}
      WHERE ${isInclusionOf(alias)} AND NOT (${admits(caller)}))`;
}

export function notErased(alias: Alias): Sql {
  return sql`${raw(alias)}.generation >= coalesce(
    (SELECT erasures FROM tombstones WHERE ${sameDocumentAs(alias)}), 0)`;
}

export function notClosedTo(caller: Reader, alias: Alias): Sql {
  // With no access list the subquery is null, which counts as open.
  return sql`coalesce((SELECT ${admits(caller)} FROM access_lists WHERE ${sameDocumentAs(alias)}), true)`;
}

/** Whether a row of `access_lists` lets the caller in. Null for an admin, whose clearance is null. */
function admits(caller: Reader): Sql {
  const clearance = sql`${clearanceOf(caller)}::text[]`;
  return sql`groups && ${clearance} AND (pending_groups = '{}' OR pending_groups && ${clearance}) IS NOT FALSE`;
}

function sameDocumentAs(alias: Alias): Sql {
  return raw(
    `(project_id, scope, document_id) = (${alias}.project_id, ${alias}.scope, ${alias}.document_id)`,
  );
}
