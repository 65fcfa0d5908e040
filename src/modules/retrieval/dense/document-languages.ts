import { Injectable } from '@nestjs/common';
import { Database, type Sql, sql } from '../../../common/database/index.js';
import { INTERNAL_PROJECT } from '../../auth/index.js';
import { type DocumentRef, StoredDocuments, storedVersionsOf } from '../../corpus/index.js';
import { type EmbeddingModel, isBuiltIn, type Language, languageOf } from '../../policy/index.js';
import type { MaskedSegment } from '../sparse/masked-segment.js';
import type { Segment } from '../sparse/segment.js';

/** The language of the document version in the row `m`, or null while that has not been found. */
export const MEMBER_LANGUAGE = sql`(
  SELECT language FROM document_languages l WHERE l.document_version = m.document_version)`;

/** Whether the embedder covers the row `m`. Null until the document's language is detected. */
export function coveredBy(embedder: EmbeddingModel): Sql {
  if (!isBuiltIn(embedder) || embedder.language === 'any') return sql`true`;
  return sql`(${MEMBER_LANGUAGE} = ${embedder.language})`;
}

/** The language of each document version, which decides the models that it needs. */
@Injectable()
export class DocumentLanguages {
  private readonly bySegment = new WeakMap<Segment, (Language | undefined)[]>();

  constructor(
    private readonly db: Database,
    private readonly documents: StoredDocuments,
  ) {}

  /** Skips a document version that has been deleted in the meantime. */
  async detect(projectId: string, refs: DocumentRef[]): Promise<void> {
    for await (const batch of this.documents.inBatches(projectId, refs)) {
      await this.db.statement((tx) =>
        tx.run(sql`
          INSERT INTO document_languages (project_id, scope, document_id, document_version, language)
          SELECT project_id, scope, document_id, document_version, found.language
          FROM unnest(
            ${batch.map(({ scope }) => scope)}::text[],
            ${batch.map(({ documentId }) => documentId)}::text[],
            ${batch.map(({ documentVersion }) => documentVersion)}::text[],
            ${batch.map(({ text }) => languageOf(text))}::text[]
          ) AS found (scope, document_id, document_version, language)
          JOIN ${storedVersionsOf(projectId)} d USING (scope, document_id, document_version)
          FOR KEY SHARE OF d
          ON CONFLICT DO NOTHING`),
      );
    }
  }

  /** The languages of users' documents. The release gate's own documents should fetch no model. */
  async inUse(): Promise<Language[]> {
    const rows = await this.db.rows<{ language: Language }>(sql`
      SELECT language FROM unnest('{en,other}'::text[]) AS known (language) WHERE EXISTS (
        SELECT FROM document_languages l
        WHERE l.language = known.language AND project_id <> ${INTERNAL_PROJECT})`);
    return rows.map(({ language }) => language);
  }

  /** In the order of the segment's documents. One whose language is not detected yet has none. */
  async ofVisible({ segment, visible }: MaskedSegment): Promise<readonly (Language | undefined)[]> {
    const known = this.bySegment.get(segment) ?? segment.documents.map(() => undefined);
    this.bySegment.set(segment, known);
    const unknown = segment.documents
      .filter((_, at) => visible[at] && !known[at])
      .map(({ documentVersion }) => documentVersion);
    if (unknown.length === 0) return known;
    const rows = await this.db.rows<{ documentVersion: string; language: Language }>(sql`
      SELECT document_version, language FROM document_languages
      WHERE document_version = ANY(${unknown})`);
    const found = new Map(rows.map(({ documentVersion, language }) => [documentVersion, language]));
    segment.documents.forEach(({ documentVersion }, at) => {
      known[at] ??= found.get(documentVersion);
    });
    return known;
  }
}
