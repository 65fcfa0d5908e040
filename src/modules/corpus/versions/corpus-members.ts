import { Injectable } from '@nestjs/common';
import { Database, type Queryable, sql } from '../../../common/database/index.js';
import { notErased } from '../access/readable-sql.js';
import { memberAt } from '../conditions.js';
import type { DocumentRef, PinnedCorpus } from '../documents/document-model.js';

/** A document's version on each side, or null where it is absent. */
export interface DocumentChange {
  documentId: string;
  before: string | null;
  after: string | null;
}

/**
 * Reads which documents corpus versions hold. It checks no access, so ask `DocumentAccess` before
 * showing any.
 */
@Injectable()
export class CorpusMembers {
  constructor(private readonly db: Database) {}

  /** Sorted by id, without erased documents. Null when the version is unknown or collected. */
  async list(projectId: string, { scope, version }: PinnedCorpus): Promise<DocumentRef[] | null> {
    const found = await this.db.maybe<{ members: [string, string][] | null }>(sql`
      SELECT (
        SELECT json_agg(ARRAY[m.document_id, m.document_version] ORDER BY m.document_id)
        FROM corpus_members m
        WHERE (m.project_id, m.scope) = (v.project_id, v.scope)
          AND ${memberAt(sql`v.number`)} AND ${notErased('m')}
      ) AS members
      FROM corpus_versions v
      WHERE (v.project_id, v.scope, v.version) = (${projectId}, ${scope}, ${version})`);
    if (!found) return null;
    return (found.members ?? []).map(([documentId, documentVersion]) => ({
      scope,
      documentId,
      documentVersion,
    }));
  }

  /** Those of `documentIds` that the version holds, without erased documents. */
  find(
    projectId: string,
    { scope, version }: PinnedCorpus,
    documentIds: readonly string[],
  ): Promise<DocumentRef[]> {
    return this.db.rows(sql`
      SELECT m.scope, m.document_id, m.document_version
      FROM corpus_versions v JOIN corpus_members m USING (project_id, scope)
      WHERE (v.project_id, v.scope, v.version) = (${projectId}, ${scope}, ${version})
        AND m.document_id = ANY(${documentIds})
        AND ${memberAt(sql`v.number`)} AND ${notErased('m')}`);
  }

  /**
   * From one version of a scope to another, in either direction; from nothing if `from` is null.
   * Sorted by id. Null when either version is unknown or collected.
   */
  async changes(
    projectId: string,
    scope: string,
    from: string | null,
    to: string,
    db: Queryable = this.db,
  ): Promise<DocumentChange[] | null> {
    const numberOf = (version: string | null) => sql`
      SELECT number FROM corpus_versions
      WHERE (project_id, scope, version) = (${projectId}, ${scope}, ${version})`;
    const [before, after] = [memberAt(sql`earlier.number`), memberAt(sql`later.number`)];
    const found = await db.maybe<{ changes: DocumentChange[] | null }>(sql`
      SELECT (
        SELECT json_agg(change ORDER BY "documentId") FROM (
          SELECT m.document_id AS "documentId",
            min(m.document_version) FILTER (WHERE ${before}) AS before,
            min(m.document_version) FILTER (WHERE ${after}) AS after
          FROM corpus_members m
          WHERE (m.project_id, m.scope) = (${projectId}, ${scope}) AND ${before} <> ${after}
          GROUP BY m.document_id
        ) change WHERE before IS DISTINCT FROM after
      ) AS changes
      FROM (${from === null ? sql`SELECT 0 AS number` : numberOf(from)}) earlier,
        (${numberOf(to)}) later`);
    return found ? (found.changes ?? []) : null;
  }
}
