import { Injectable } from '@nestjs/common';
import { NUMERIC_KEY, type Page, type PageQuery, readPage } from '../../../common/api/index.js';
import { Database, type Sql, sql } from '../../../common/database/index.js';
import { type Principal, hasRole } from '../../auth/index.js';
import { readableBy } from '../access/readable-sql.js';
import type { CorpusVersionView, CorpusView } from '../api/corpus.views.js';
import { memberAt } from '../conditions.js';
import { corpusVersionNotFound, scopeNotFound } from '../problems.js';

/** The status of the row `v` of `corpus_versions`. */
export const VERSION_STATUS = sql`
  CASE WHEN v.replaced_at IS NOT NULL THEN 'replaced' WHEN v.live_at IS NOT NULL THEN 'live'
    WHEN v.blocked_reason IS NOT NULL THEN 'blocked'
    WHEN EXISTS (
      SELECT FROM corpus_versions WHERE (project_id, scope) = (v.project_id, v.scope)
        AND number > v.number AND live_at IS NOT NULL) THEN 'superseded'
    ELSE 'held' END`;

/**
 * Reads scopes and their versions for one caller. Counts leave out documents hidden from that
 * caller.
 */
@Injectable()
export class VersionCatalog {
  constructor(private readonly db: Database) {}

  corpora(caller: Principal, query: PageQuery): Promise<Page<CorpusView>> {
    return readPage(
      query,
      ({ scope }) => scope,
      (take, after = '') => this.readCorpora(caller, sql`s.scope > ${after}`, take),
    );
  }

  async corpus(caller: Principal, scope: string): Promise<CorpusView> {
    const [corpus] = await this.readCorpora(caller, sql`s.scope = ${scope}`, 1);
    if (!corpus) throw scopeNotFound(scope);
    return corpus;
  }

  /** Newest first. */
  async versions(
    caller: Principal,
    scope: string,
    query: PageQuery,
  ): Promise<Page<CorpusVersionView>> {
    const page = await readPage<CorpusVersionView>(
      query,
      ({ number }) => String(number),
      (take, before) =>
        this.readVersions(caller, scope, before ? sql`v.number < ${before}` : sql`true`, take),
      NUMERIC_KEY,
    );
    if (page.items.length === 0 && !query.cursor) throw scopeNotFound(scope);
    return page;
  }

  async version(caller: Principal, scope: string, version: string): Promise<CorpusVersionView> {
    const [found] = await this.readVersions(caller, scope, sql`v.version = ${version}`, 1);
    if (!found) throw corpusVersionNotFound(scope);
    return found;
  }

  private readCorpora(caller: Principal, condition: Sql, take: number): Promise<CorpusView[]> {
    return this.db.rows(sql`
      SELECT s.scope, v.version AS corpus_version, v.published_at, size.*
      FROM corpus_scopes s JOIN corpus_versions v ON v.version = s.live_version, ${sizeOf(caller)}
      WHERE s.project_id = ${caller.projectId} AND s.deleted_at IS NULL AND ${condition}
        AND (s.scope = ANY(${caller.scopes ?? null}::text[])) IS NOT FALSE
      ORDER BY s.scope LIMIT ${take}`);
  }

  private readVersions(caller: Principal, scope: string, condition: Sql, take: number) {
    // The manifest's hash covers every document, so it would give away that some are hidden.
    return this.db.rows<CorpusVersionView>(sql`
      SELECT v.scope, v.version AS corpus_version, v.number, size.*,
        ${VERSION_STATUS} AS status,
        v.blocked_reason,
        CASE WHEN ${hasRole(caller, 'admin')} THEN v.manifest_sha256 END AS manifest_sha256,
        v.parser_version, v.chunker_version, v.git_commit, v.restored_from, v.published_by,
        v.published_at
      FROM (
        SELECT * FROM corpus_versions v
        WHERE (v.project_id, v.scope) = (${caller.projectId}, ${scope}) AND ${condition}
        ORDER BY v.number DESC LIMIT ${take}
      ) v, ${sizeOf(caller)}
      ORDER BY v.number DESC`);
  }
}

/**
 * A lateral subquery that counts the documents and chunks of version `v` which the caller may read.
 */
function sizeOf(caller: Principal): Sql {
  return sql`LATERAL (
    SELECT count(*) AS documents, coalesce(sum(m.chunks), 0) AS chunks FROM corpus_members m
    WHERE (m.project_id, m.scope) = (v.project_id, v.scope)
      AND ${memberAt(sql`v.number`)} AND ${readableBy(caller, 'm')}
  ) size`;
}
