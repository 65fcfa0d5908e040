import { Injectable } from '@nestjs/common';
import { Database, type Sql, sql } from '../../../common/database/index.js';
import { MINUTE } from '../../../common/durations.js';
import { Problem } from '../../../common/problem.js';
import { type Principal, TicketsService } from '../../auth/index.js';
import type { OriginalLinkView } from '../api/original.views.js';
import { DocumentCatalog } from '../catalog/document-catalog.js';
import { isDocument } from '../conditions.js';
import type { DocumentRef } from '../documents/document-model.js';
import { HAS_ORIGINAL, type Original } from './original-rows.js';

const LINK_LIFETIME_MS = 5 * MINUTE;

/** Serves the file that a document version was read from, to whoever may read its text. */
@Injectable()
export class OriginalsService {
  constructor(
    private readonly db: Database,
    private readonly catalog: DocumentCatalog,
    private readonly tickets: TicketsService,
  ) {}

  read(caller: Principal, ref: DocumentRef): Promise<Original> {
    return this.select(caller, ref, sql`o.bytes, o.media_type`);
  }

  /**
   * Makes a short-lived link for a browser, which sends no key. Access is checked again when it is
   * followed.
   */
  async link(caller: Principal, ref: DocumentRef): Promise<OriginalLinkView> {
    await this.select(caller, ref, sql`o.sha256`);
    const { scope, documentId, documentVersion } = ref;
    const ticket = await this.tickets.issue(caller, documentVersion, LINK_LIFETIME_MS);
    const document = `/v1/corpora/${scope}/documents/${encodeURIComponent(documentId)}`;
    return {
      path: `${document}/versions/${documentVersion}/original?token=${ticket.token}`,
      expiresAt: ticket.expiresAt,
    };
  }

  private async select<Row>(caller: Principal, ref: DocumentRef, columns: Sql): Promise<Row> {
    await this.catalog.content(caller, ref);
    const row = await this.db.maybe<Row>(sql`
      SELECT ${columns} FROM document_originals o
      JOIN document_versions d USING (project_id, scope, document_id, document_version)
      WHERE ${isDocument({ ...ref, projectId: caller.projectId })}
        AND document_version = ${ref.documentVersion} AND ${HAS_ORIGINAL}`);
    if (row) return row;
    throw Problem.notFound(
      'ORIGINAL_NOT_KEPT',
      `The file of ${ref.documentId} is not kept: it held a secret, or was stored before files were kept. Read its text instead.`,
    );
  }
}
