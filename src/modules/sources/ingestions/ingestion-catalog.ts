import { Injectable } from '@nestjs/common';
import { type Page, readPage } from '../../../common/api/index.js';
import { Database, type Queryable, type Sql, sql } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { type Principal, hasRole } from '../../auth/index.js';
import { notClosedTo, SourceFolders, VERSION_OUTCOMES } from '../../corpus/index.js';
import type { IngestionFileQuery, IngestionQuery } from '../api/ingestion.inputs.js';
import type { IngestionFileView, IngestionView } from '../api/ingestion.views.js';
import { SOURCE_ACL, type Source, folderOf } from '../source-rows.js';
import { NO_COUNTS } from './outcomes.js';

/**
 * Reads ingestions for one caller, who sees the syncs of sources and their own uploads. An admin
 * sees all.
 */
@Injectable()
export class IngestionCatalog {
  constructor(
    private readonly db: Database,
    private readonly folders: SourceFolders,
  ) {}

  /** Newest first. */
  list(caller: Principal, query: IngestionQuery): Promise<Page<IngestionView>> {
    const { scope = null, sourceId = null } = query;
    return readPage<IngestionView>(
      query,
      ({ ingestionId }) => ingestionId,
      (take, before) =>
        this.read(
          this.db,
          caller,
          sql`(scope = ${scope} AND id < ${before ?? null}) IS NOT FALSE
            AND (${sourceId}::text IS NULL OR source_id = ${sourceId})`,
          take,
        ),
    );
  }

  async view(caller: Principal, ingestionId: string, db: Queryable = this.db) {
    const [view] = await this.read(db, caller, sql`id = ${ingestionId}`, 1);
    if (view) return view;
    throw ingestionNotFound();
  }

  async ofSource(db: Queryable, caller: Principal, { sourceId, lastSuccessAt }: Source) {
    const newest = (condition: Sql, count: number) =>
      this.read(db, caller, sql`source_id = ${sourceId} AND ${condition}`, count);
    // Read queued and running syncs together, and first, so one that starts or ends meanwhile is
    // not missed.
    const active = await newest(sql`status IN ('queued', 'running')`, 2);
    const [last] = await newest(sql`finished_at IS NOT NULL AND status <> 'cancelled'`, 1);
    // The source's `lastSuccessAt` is only a fallback: it also counts versions that the gate
    // blocked.
    const success = await db.one<{ at: Date | null }>(sql`
      SELECT CASE WHEN count(*) = 0 THEN ${lastSuccessAt}::timestamptz
        ELSE max(i.finished_at) FILTER (WHERE v.version IS NULL OR v.live_at IS NOT NULL) END AS at
      FROM ingestions i LEFT JOIN ${VERSION_OUTCOMES} v ON v.version = i.corpus_version
      WHERE i.source_id = ${sourceId} AND i.status = 'succeeded'`);
    return {
      lastSuccessAt: success.at,
      activeSync: active.find(({ status }) => status === 'running') ?? active[0] ?? null,
      lastSync: last ?? null,
    };
  }

  /** Lists an ingestion's files. For a sync, it lists only those that the caller may read. */
  async files(
    caller: Principal,
    ingestionId: string,
    query: IngestionFileQuery,
  ): Promise<Page<IngestionFileView>> {
    const { scope, sourceId } = await this.view(caller, ingestionId);
    const isReadable =
      sourceId === null || hasRole(caller, 'admin')
        ? sql`true`
        : sql`${notClosedTo(caller, 'e')} AND (
            SELECT acl = '{}' OR acl && ${caller.groups}
            FROM sources s, LATERAL (SELECT ${SOURCE_ACL} AS acl) list WHERE s.id = ${sourceId})`;
    return readPage<IngestionFileView>(
      query,
      ({ documentId }) => documentId,
      (take, after = '') =>
        this.db.rows(sql`
          SELECT document_id, status, code, message, warnings, access_changed
          FROM (
            SELECT *, ${caller.projectId}::text AS project_id, ${scope}::text AS scope
            FROM ingestion_files WHERE ingestion_id = ${ingestionId}
          ) e
          WHERE document_id > ${after} AND (status = ${query.status ?? null}) IS NOT FALSE AND ${isReadable}
          ORDER BY document_id LIMIT ${take}`),
    );
  }

  private async read(db: Queryable, caller: Principal, condition: Sql, take: number) {
    const views = await db.rows<IngestionView>(sql`
      SELECT id AS ingestion_id, scope, source_id, trigger, status, step, done, total,
        coalesce(counts, ${NO_COUNTS}) AS counts, corpus_version, previous_version, git_commit, error,
        created_at, finished_at, version_status, blocked_reason
      FROM ingestions i LEFT JOIN LATERAL (
        SELECT version_status, blocked_reason
        FROM ${VERSION_OUTCOMES} v WHERE v.version = i.corpus_version
      ) published ON true
      WHERE ${visibleTo(caller)} AND ${condition} ORDER BY id DESC LIMIT ${take}`);
    for (const { error, scope, sourceId } of views) {
      // The message of this error names a restricted document.
      if (error?.code !== 'RENAME_UNCLEAR' || sourceId === null) continue;
      if (await this.folders.isOpenTo(db, caller, scope, folderOf(sourceId))) continue;
      error.message =
        'A file with an access list may have been renamed. Ask an admin to settle it.';
    }
    return views;
  }
}

export function visibleTo(caller: Principal): Sql {
  return sql`project_id = ${caller.projectId} AND (scope = ANY(${caller.scopes ?? null}::text[])) IS NOT FALSE
    AND (${hasRole(caller, 'admin')} OR source_id IS NOT NULL
      OR (trigger = 'upload' AND caller->>'subject' = ${caller.subject}))`;
}

export function ingestionNotFound(): Problem {
  return Problem.notFound(
    'INGESTION_NOT_FOUND',
    'No such ingestion. GET /v1/ingestions lists them.',
  );
}
