import { type Sql, sql } from '../../common/database/index.js';
import type { DocumentRef } from '../corpus/index.js';

// What other modules may join or test. Postgres plans each as if the table were named there.

/** The reports whose bytes were deleted on purpose. */
export const PURGED_REPORTS = sql`(SELECT sha256, run_id FROM artifacts WHERE purged_at IS NOT NULL)`;

/** Whether exactly these bytes are stored under the hash. */
export function isStoredIntact(sha256: Sql, bytes: Sql): Sql {
  return sql`EXISTS (SELECT FROM artifacts a WHERE a.sha256 = ${sha256} AND a.bytes = ${bytes})`;
}

/** The documents that a run's report quotes. They are `cited` if it has claims. Use it in a lateral join. */
export function documentsQuotedBy(runId: Sql): Sql {
  return sql`(
    SELECT scope, document_id, document_version, cited FROM artifact_documents
    WHERE artifact_documents.run_id = ${runId})`;
}

/** The tasks whose reports quote from a scope, with a row for each document version. */
export function quotesFrom(projectId: string, scope: Sql | string): Sql {
  return sql`(
    SELECT task_id, document_id, document_version, cited FROM artifact_documents
    WHERE (project_id, scope) = (${projectId}, ${scope}))`;
}

export function quotesAnyOf(runId: Sql, documents: DocumentRef[]): Sql {
  return sql`EXISTS (
    SELECT FROM artifact_documents WHERE artifact_documents.run_id = ${runId}
      AND document_version = ANY(${documents.map(({ documentVersion }) => documentVersion)}))`;
}
