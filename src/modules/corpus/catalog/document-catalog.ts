import { Injectable } from '@nestjs/common';
import { type Page, type PageQuery, readPage } from '../../../common/api/index.js';
import { Database, sql } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { assertScope, isVisitor, type Principal } from '../../auth/index.js';
import { defaultListOf } from '../access/default-lists.js';
import { DocumentAccess } from '../access/document-access.js';
import { notClosedTo, readableBy } from '../access/readable-sql.js';
import type { DocumentQuery } from '../api/corpus.inputs.js';
import type { DocumentView, ErasureView, ManifestView, RenameView } from '../api/document.views.js';
import { CHUNKER_VERSION, isOutdated } from '../../parsing/index.js';
import { inScope, memberAt } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';
import type { DocumentRef, StoredDocument } from '../documents/document-model.js';
import { StoredDocuments } from '../documents/stored-documents.js';
import { describeFolders } from '../folders/folder-rows.js';
import { isInclusionOf } from '../includes/include-rows.js';
import { NO_VERSION } from '../names.js';
import { HAS_ORIGINAL } from '../originals/original-rows.js';
import { corpusVersionNotFound, documentNotFound, scopeNotFound } from '../problems.js';

/**
 * Reads documents for one caller. A document that is closed to the caller looks as if it did not
 * exist.
 */
@Injectable()
export class DocumentCatalog {
  constructor(
    private readonly db: Database,
    private readonly access: DocumentAccess,
    private readonly stored: StoredDocuments,
  ) {}

  async documents(
    caller: Principal,
    scope: string,
    query: DocumentQuery,
  ): Promise<Page<DocumentView>> {
    const version = await this.db.maybe<{ number: number }>(sql`
      SELECT v.number FROM corpus_scopes s JOIN corpus_versions v USING (project_id, scope)
      WHERE (project_id, scope) = (${caller.projectId}, ${scope})
        AND s.deleted_at IS NULL AND v.version = coalesce(${query.corpusVersion ?? null}, s.live_version)
        AND (v.version = s.live_version OR NOT ${isVisitor(caller)})`);
    if (!version) throw query.corpusVersion ? corpusVersionNotFound(scope) : scopeNotFound(scope);
    return readPage(
      query,
      ({ documentId }) => documentId,
      (take, after = '') => this.read(caller, scope, version.number, after, take, query),
    );
  }

  /**
   * The manifest that a sync compares a folder with. It is empty for a scope that does not exist
   * yet.
   */
  async manifest(caller: Principal, scope: string): Promise<ManifestView> {
    const key = { projectId: caller.projectId, scope };
    const newest = await this.db.maybe<{ version: string; number: number }>(sql`
      SELECT version, number FROM corpus_versions
      WHERE ${inScope(key)} ORDER BY number DESC LIMIT 1`);
    const erased = await this.db.rows<ErasureView>(
      sql`${tombstonesOpenTo(caller, key)} AND reinstated_at IS NULL ORDER BY document_id`,
    );
    const number = newest?.number ?? 0;
    const documents = await this.read(caller, scope, number, '', null);
    const renames = await this.db.rows<RenameView>(sql`
      SELECT earlier_id, later_id FROM document_renames
      WHERE ${inScope(key)} AND number = ${number} ORDER BY later_id, earlier_id`);
    const named = renames.flatMap(({ earlierId, laterId }) => [earlierId, laterId]);
    const hidden = await this.access.hiddenAmong(this.db, caller, scope, named);
    return {
      baseVersion: newest?.version ?? NO_VERSION,
      documents,
      erased: erased.map(({ documentId }) => documentId),
      defaultAcl: await defaultListOf(this.db, key),
      folders: await describeFolders(this.db, key, documents),
      renames: renames.filter(
        (rename) => !hidden.closes(rename.earlierId) && !hidden.closes(rename.laterId),
      ),
    };
  }

  erasures(caller: Principal, scope: string, query: PageQuery): Promise<Page<ErasureView>> {
    const tombstones = tombstonesOpenTo(caller, { projectId: caller.projectId, scope });
    return readPage<ErasureView>(
      query,
      ({ documentId }) => documentId,
      (take, after = '') =>
        this.db.rows(
          sql`${tombstones} AND document_id > ${after} ORDER BY document_id LIMIT ${take}`,
        ),
    );
  }

  async text(caller: Principal, ref: DocumentRef): Promise<string> {
    return (await this.content(caller, ref)).text;
  }

  async content(caller: Principal, ref: DocumentRef): Promise<StoredDocument> {
    const { scope, documentId } = ref;
    assertScope(caller, scope);
    if (isVisitor(caller) && !(await this.isLive(caller, ref)))
      throw documentNotFound(scope, documentId);
    const hidden = await this.access.hiddenAmong(this.db, caller, scope, [documentId]);
    if (hidden.closesVersion(ref)) throw documentNotFound(scope, documentId);
    if (hidden.erased(ref)) {
      throw new Problem(410, 'EVIDENCE_WITHDRAWN', `${documentId} was erased. Its text is gone.`);
    }
    const document = await this.stored.get(caller.projectId, ref);
    if (!document) throw documentNotFound(scope, documentId);
    return document;
  }

  private async isLive({ projectId }: Principal, ref: DocumentRef): Promise<boolean> {
    const member = await this.db.maybe(sql`
      SELECT FROM corpus_scopes s JOIN corpus_versions v ON v.version = s.live_version, corpus_members m
      WHERE (s.project_id, s.scope) = (${projectId}, ${ref.scope}) AND ${memberAt(sql`v.number`)}
        AND (m.project_id, m.scope, m.document_id, m.document_version)
          = (s.project_id, s.scope, ${ref.documentId}, ${ref.documentVersion})`);
    return member !== undefined;
  }

  private async read(
    caller: Principal,
    scope: string,
    number: number,
    after: string,
    take: number | null,
    { search, documentId }: Pick<DocumentQuery, 'search' | 'documentId'> = {},
  ) {
    const words = search?.normalize('NFC').match(/\S+/g) ?? [];
    const patterns = words.map((word) => `%${word.replace(/[\\%_]/g, '\\$&')}%`);
    const accessList = sql`access_lists
      WHERE (project_id, scope, document_id) = (m.project_id, m.scope, m.document_id)`;
    // Subqueries, not joins: right after a first ingest, the planner's statistics show empty
    // tables.
    const rows = await this.db.rows<DocumentView & { parserVersion: string }>(sql`
      SELECT m.document_id, m.document_version, m.chunks, d.title, d.url, d.source_sha256, d.encoding,
        d.labels, d.upload_labels, d.warnings, d.parser_version, d.chunker_version <> ${CHUNKER_VERSION} AS outdated,
        ARRAY(SELECT included_id FROM document_includes i WHERE ${isInclusionOf('m')} ORDER BY 1) AS includes,
        ${HAS_ORIGINAL} AS has_original,
        coalesce((SELECT groups FROM ${accessList}), '{}') AS acl,
        (SELECT pending_groups FROM ${accessList}) AS pending_acl
      FROM corpus_members m, LATERAL (
        SELECT * FROM document_versions
        WHERE (project_id, scope, document_id, document_version)
          = (m.project_id, m.scope, m.document_id, m.document_version)
        OFFSET 0
      ) d
      WHERE (m.project_id, m.scope) = (${caller.projectId}, ${scope}) AND m.document_id > ${after}
        AND ${memberAt(number)} AND ${readableBy(caller, 'm')}
        AND (${!documentId} OR m.document_id = ${documentId ?? ''})
        AND m.document_id || ' ' || d.title ILIKE ALL (${patterns}::text[])
      ORDER BY m.document_id LIMIT ${take}`);
    return rows.map(({ parserVersion, ...row }) => ({
      ...row,
      // Warnings are for curators, and can say where a file held a secret.
      ...(isVisitor(caller) && { warnings: [] }),
      outdated: row.outdated || isOutdated(parserVersion),
    }));
  }
}

function tombstonesOpenTo(caller: Principal, key: ScopeKey) {
  return sql`
    SELECT scope, document_id, erased_by, erased_at, purged_at, reinstated_at FROM tombstones e
    WHERE ${inScope(key)} AND ${notClosedTo(caller, 'e')}`;
}
