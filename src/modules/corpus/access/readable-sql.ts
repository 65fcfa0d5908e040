import { type Sql, raw, sql } from '../../../common/database/index.js';
import { type Reader, clearanceOf } from './clearance.js';

/** The alias of `corpus_members` or of `document_versions` in the enclosing statement. */
type Alias = 'm' | 'd';

export function notErased(alias: Alias): Sql {
  const row = raw(alias);
  return sql`NOT EXISTS (
    SELECT FROM tombstones t
    WHERE (t.project_id, t.scope, t.document_id)
      = (${row}.project_id, ${row}.scope, ${row}.document_id)
      AND t.erasures > ${row}.generation)`;
}

/** The rule of `HiddenDocuments`, for lists and counts. */
export function readableBy(caller: Reader, alias: Alias): Sql {
  const row = raw(alias);
  // An admin's clearance is null, so the last condition is never true.
  return sql`${notErased(alias)} AND NOT EXISTS (
    SELECT FROM access_lists a
    WHERE (a.project_id, a.scope, a.document_id)
      = (${row}.project_id, ${row}.scope, ${row}.document_id)
      AND NOT a.groups && ${clearanceOf(caller)}::text[])`;
}
