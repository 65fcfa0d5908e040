import { type Transaction, sql } from '../../../common/database/index.js';
import { sha256 } from '../../../common/hashing.js';
import { CHUNKER_VERSION } from '../chunking/chunk-document.js';
import type { Structure } from '../documents/stored-documents.js';
import { type DocumentSource, PARSER_VERSION } from '../parsing/parse-document.js';
import type { ChunkedDocument } from '../parsing/parser.worker.js';
import type { ScopeKey } from '../versions/scope-lock.js';

export interface Upload extends DocumentSource {
  /** Where citations link to. */
  url?: string | null;
}

export type Draft = ReturnType<typeof draftOf>;

/** All of a row that can be worked out before the transaction. */
export function draftOf(upload: Upload, document: ChunkedDocument) {
  const { documentId, bytes, encoding = null, url = null } = upload;
  const { text, sections, blocks, chunks } = document;
  const title = document.title ?? documentId;
  const structure = JSON.stringify({ sections, blocks, chunks } satisfies Structure);
  return {
    documentId,
    sourceSha256: sha256(bytes),
    // Not of the bytes: saving a file with other line ends does not make a new version of it.
    contentSha256: sha256(JSON.stringify([title, url, sha256(text), sha256(structure)])),
    encoding,
    title,
    url,
    chunks: chunks.length,
    text,
    structure,
  };
}

export async function insertDocumentVersions(
  tx: Transaction,
  { projectId, scope }: ScopeKey,
  rows: (Draft & { documentVersion: string; generation: number })[],
): Promise<void> {
  const column = (name: keyof (typeof rows)[number]) => rows.map((row) => row[name]);
  await tx.run(sql`
    INSERT INTO document_versions (project_id, scope, parser_version, chunker_version, document_id,
      document_version, generation, source_sha256, encoding, title, url, chunks, text, structure)
    SELECT ${projectId}, ${scope}, ${PARSER_VERSION}, ${CHUNKER_VERSION}, * FROM unnest(
      ${column('documentId')}::text[], ${column('documentVersion')}::text[],
      ${column('generation')}::integer[], ${column('sourceSha256')}::text[],
      ${column('encoding')}::text[], ${column('title')}::text[], ${column('url')}::text[],
      ${column('chunks')}::integer[], ${column('text')}::text[], ${column('structure')}::json[])
    ON CONFLICT (project_id, scope, document_id, document_version) DO UPDATE SET
      source_sha256 = excluded.source_sha256, encoding = excluded.encoding, stored_at = now(),
      parser_version = excluded.parser_version, chunker_version = excluded.chunker_version`);
}
