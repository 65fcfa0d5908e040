import { type Sql, sql } from '../../../common/database/index.js';
import { notErased } from '../access/readable-sql.js';
import { memberAt } from '../conditions.js';
import type { PinnedCorpus } from '../documents/document-model.js';

/** The documents of every version that is kept, without erased ones. One may be there twice. */
export const KEPT_DOCUMENTS = sql`(
  SELECT m.project_id, m.scope, m.document_id, m.document_version, m.chunks,
    m.until_number IS NULL AS is_newest, v.published_at AS added_at
  FROM corpus_members m
  LEFT JOIN corpus_versions v ON (v.project_id, v.scope, v.number) = (m.project_id, m.scope, m.from_number)
  WHERE ${notErased('m')})`;

/** A subquery that is null once the version has been collected. */
export function numberOfVersion(projectId: string, { scope, version }: PinnedCorpus): Sql {
  return sql`(
    SELECT number FROM corpus_versions
    WHERE (project_id, scope, version) = (${projectId}, ${scope}, ${version}))`;
}

/** The first documents of a version whose ids come after `after`, with their labels. */
export function pageOfDocuments(
  projectId: string,
  corpus: PinnedCorpus,
  { after, limit }: { after: string; limit: number },
): Sql {
  return sql`(
    SELECT m.scope, m.document_id, m.document_version, m.chunks, (
      SELECT nullif(labels, '{}') FROM document_versions
      WHERE (project_id, scope, document_id, document_version)
        = (m.project_id, m.scope, m.document_id, m.document_version)) AS labels
    FROM corpus_members m
    WHERE (m.project_id, m.scope) = (${projectId}, ${corpus.scope}) AND m.document_id > ${after}
      AND ${memberAt(numberOfVersion(projectId, corpus))} AND ${notErased('m')}
    ORDER BY m.document_id LIMIT ${limit})`;
}
