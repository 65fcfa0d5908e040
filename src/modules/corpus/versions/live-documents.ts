import { Injectable } from '@nestjs/common';
import { Database, type Queryable, sql } from '../../../common/database/index.js';
import type { Citation, DocumentRef, PinnedCorpus } from '../documents/document-model.js';
import { IS_LIST_OF_INCLUDED, isInclusionOf } from '../includes/include-rows.js';
import { CorpusMembers } from './corpus-members.js';

const MAX_NEW_LOCATIONS = 3;

/** Reads what the scopes hold now. It checks no access. */
@Injectable()
export class LiveDocuments {
  constructor(
    private readonly db: Database,
    private readonly members: CorpusMembers,
  ) {}

  /** The live version of each scope. A scope that has never had one has no entry. */
  versions(projectId: string, scopes: string[], db: Queryable = this.db): Promise<PinnedCorpus[]> {
    return db.rows(sql`
      SELECT scope, live_version AS version FROM corpus_scopes
      WHERE project_id = ${projectId} AND scope = ANY(${scopes}) AND live_version IS NOT NULL
      ORDER BY scope`);
  }

  /** The versions that `corpora` hold of the cited documents. One statement for each scope. */
  async successors(
    projectId: string,
    corpora: PinnedCorpus[],
    cited: DocumentRef[],
  ): Promise<DocumentRef[]> {
    const found: DocumentRef[] = [];
    for (const corpus of corpora) {
      const ids = cited
        .filter(({ scope }) => scope === corpus.scope)
        .map(({ documentId }) => documentId);
      found.push(...(await this.members.find(projectId, corpus, [...new Set(ids)])));
    }
    return found;
  }

  /**
   * Finds where lost quotes have moved: the documents that hold a quote's longest line, and were
   * added or changed after the cited version. A document counts only if every reader of the quote
   * may read it, so the result is the same for all callers and reveals no closed document.
   */
  async findMovedQuotes(
    projectId: string,
    lost: { citation: Citation; from: string; live: string }[],
  ): Promise<DocumentRef[][]> {
    if (lost.length === 0) return [];
    const wanted = lost.map(({ citation: { scope, documentId, quote }, from, live }, at) => {
      const line = quote.split('\n').reduce((a, b) => (b.length > a.length ? b : a));
      return { at, scope, documentId, line, from, live };
    });
    const rows = await this.db.rows<DocumentRef & { at: number }>(sql`
      SELECT lost.at, home.scope, home.document_id, home.document_version
      FROM jsonb_to_recordset(${JSON.stringify(wanted)})
        AS lost (at integer, scope text, "documentId" text, line text, "from" text, live text)
      JOIN corpus_versions earlier ON earlier.version = lost."from"
      JOIN corpus_versions later ON later.version = lost.live
      LEFT JOIN access_lists readers ON (readers.project_id, readers.scope, readers.document_id)
        = (${projectId}, lost.scope, lost."documentId"),
      LATERAL (
        SELECT m.scope, m.document_id, m.document_version
        FROM corpus_members m
        JOIN document_versions d USING (project_id, scope, document_id, document_version)
        LEFT JOIN access_lists a USING (project_id, scope, document_id)
        LEFT JOIN tombstones t USING (project_id, scope, document_id)
        WHERE (m.project_id, m.scope) = (${projectId}, lost.scope)
          AND m.generation >= coalesce(t.erasures, 0)
          AND m.document_id <> lost."documentId"
          AND m.from_number > earlier.number AND m.from_number <= later.number
          AND (m.until_number IS NULL OR m.until_number > later.number)
          AND (a.groups IS NULL OR a.groups @> readers.groups)
          AND (coalesce(a.pending_groups, '{}') = '{}' OR a.pending_groups @> readers.groups)
          AND NOT EXISTS (
            SELECT FROM document_includes i JOIN access_lists a ON ${IS_LIST_OF_INCLUDED}
            WHERE ${isInclusionOf('m')} AND (a.groups @> readers.groups AND a.pending_groups IS NULL) IS NOT TRUE)
          AND strpos(d.text, lost.line) > 0
        ORDER BY m.document_id LIMIT ${MAX_NEW_LOCATIONS}
      ) home`);
    return lost.map((_, index) => rows.filter(({ at }) => at === index));
  }
}
