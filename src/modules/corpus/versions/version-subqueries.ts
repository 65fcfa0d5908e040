import { type Sql, sql } from '../../../common/database/index.js';
import type { Reader } from '../access/clearance.js';
import { notErased, readableBy } from '../access/readable-sql.js';
import { VERSION_STATUS } from '../catalog/version-catalog.js';
import { memberAt } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';
import type { PinnedCorpus } from '../documents/document-model.js';

// Subqueries that other modules may join or test. Postgres inlines them, so they cost nothing
// extra.

/** The version that each scope answers from. It is null before the first, and for a deleted scope. */
export const SERVED_VERSIONS = sql`(
  SELECT project_id, scope, CASE WHEN deleted_at IS NULL THEN live_version END AS live_version
  FROM corpus_scopes)`;

/** Each scope with its live version, and the number and time of its newest, which a gate may hold. */
export const LATEST_PUBLICATIONS = sql`(
  SELECT s.project_id, s.scope, s.live_version, newest.number AS newest_number, newest.published_at
  FROM corpus_scopes s CROSS JOIN LATERAL (
    SELECT max(number) AS number, max(v.published_at) AS published_at
    FROM corpus_versions v WHERE (v.project_id, v.scope) = (s.project_id, s.scope)
  ) newest)`;

/** What became of each version that was published. */
export const VERSION_OUTCOMES = sql`(
  SELECT version, ${VERSION_STATUS} AS version_status, live_at, blocked_reason FROM corpus_versions v)`;

export function isLiveVersion(
  projectId: Sql | string,
  scope: Sql | string,
  version: Sql | string,
): Sql {
  return sql`EXISTS (
    SELECT FROM corpus_scopes WHERE (project_id, scope, live_version) = (${projectId}, ${scope}, ${version}))`;
}

/** Whether none of `corpora`, a JSON array of pinned versions, has been collected. */
export function allVersionsStored(corpora: Sql): Sql {
  return sql`(
    SELECT bool_and(number IS NOT NULL) FROM jsonb_array_elements(${corpora}) pin
    LEFT JOIN corpus_versions v ON v.version = pin->>'version')`;
}

/** The documents of a scope's newest version and of its live one, without those that were erased. */
export function currentDocuments({ projectId, scope }: ScopeKey): Sql {
  return sql`(
    SELECT m.scope, m.document_id, m.document_version, m.chunks, m.from_number AS added_in
    FROM corpus_scopes s
    JOIN corpus_members m USING (project_id, scope)
    LEFT JOIN corpus_versions live ON live.version = s.live_version
    WHERE (s.project_id, s.scope) = (${projectId}, ${scope})
      AND (m.until_number IS NULL OR live.number BETWEEN m.from_number AND m.until_number - 1)
      AND ${notErased('m')})`;
}

/** The documents of these versions that a search can find. With a `reader`, only those open to it. */
export function searchableDocuments(corpora: PinnedCorpus[], reader?: Reader): Sql {
  return sql`(
    SELECT m.project_id, m.scope, m.document_version, m.chunks, v.version
    FROM corpus_versions v
    JOIN corpus_members m ON (m.project_id, m.scope) = (v.project_id, v.scope)
    WHERE v.version = ANY(${corpora.map(({ version }) => version)})
      AND ${memberAt(sql`v.number`)} AND m.chunks > 0
      AND ${reader ? readableBy(reader, 'm') : notErased('m')})`;
}
