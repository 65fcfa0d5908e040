import {
  type Queryable,
  type Sql,
  type Transaction,
  packBytes,
  sql,
} from '../../../common/database/index.js';
import { notErased } from '../access/readable-sql.js';
import { inScope, isDocument } from '../conditions.js';
import type { DocumentKey, ScopeKey } from '../documents/document-identity.js';

export interface Original {
  bytes: Uint8Array;
  /** The media type that the upload declared. */
  mediaType?: string | null;
}

export interface FileKey {
  documentId: string;
  sha256: string;
}

interface UploadedOriginal extends Original {
  documentId: string;
  documentVersion: string;
  sourceSha256: string;
  heldSecret: boolean;
}

/**
 * Stores uploaded files. A file that held a secret is not stored, and deletes the original of its
 * version.
 */
export async function saveOriginals(tx: Transaction, key: ScopeKey, files: UploadedOriginal[]) {
  const secret = files.filter(({ heldSecret }) => heldSecret);
  if (secret.length > 0) {
    await tx.run(sql`
      DELETE FROM document_originals
      WHERE ${inScope(key)} AND document_id = ANY(${secret.map((file) => file.documentId)})
        AND document_version = ANY(${secret.map((file) => file.documentVersion)})`);
  }
  const kept = files.filter(({ heldSecret }) => !heldSecret);
  if (kept.length === 0) return;
  const column = (name: keyof UploadedOriginal) => kept.map((file) => file[name] ?? null);
  const { content, starts, lengths } = packBytes(kept.map(({ bytes }) => bytes));
  await tx.run(sql`
    INSERT INTO document_originals AS o
      (project_id, scope, document_id, document_version, sha256, media_type, bytes)
    SELECT ${key.projectId}, ${key.scope}, id, version, sha256, media_type,
      substring(${content}::bytea FROM start FOR length)
    FROM unnest(${column('documentId')}::text[], ${column('documentVersion')}::text[],
      ${column('sourceSha256')}::text[], ${column('mediaType')}::text[], ${starts}::integer[],
      ${lengths}::integer[]) AS file (id, version, sha256, media_type, start, length)
    ON CONFLICT (project_id, scope, document_id, document_version) DO UPDATE
    SET sha256 = excluded.sha256, media_type = excluded.media_type, bytes = excluded.bytes
    WHERE (o.sha256, o.media_type) IS DISTINCT FROM (excluded.sha256, excluded.media_type)`);
}

export async function copyOriginal(tx: Transaction, key: DocumentKey, from: string, to: string) {
  await tx.run(sql`
    INSERT INTO document_originals
    SELECT project_id, scope, document_id, ${to}, sha256, media_type, bytes FROM document_originals
    WHERE ${isDocument(key)} AND document_version = ${from}`);
}

/** Whether the row `d` of `document_versions` has its original. */
export const HAS_ORIGINAL = sql`EXISTS (
  SELECT FROM document_originals
  WHERE (project_id, scope, document_id, document_version, sha256)
    = (d.project_id, d.scope, d.document_id, d.document_version, d.source_sha256))`;

/** The sizes of those `files` that are stored, by document id. It checks no access. */
export async function originalSizes(db: Queryable, key: ScopeKey, files: FileKey[]) {
  const rows = await db.rows<{ documentId: string; size: number }>(
    select(sql`octet_length(o.bytes) AS size`, key, files),
  );
  return new Map(rows.map(({ documentId, size }) => [documentId, size]));
}

/** Reads stored files in order to parse them again. It checks no access. */
export function readOriginals(db: Queryable, key: ScopeKey, files: FileKey[]) {
  return db.rows<Original & FileKey>(select(sql`o.sha256, o.media_type, o.bytes`, key, files));
}

function select(columns: Sql, { projectId, scope }: ScopeKey, files: FileKey[]): Sql {
  return sql`
    SELECT wanted.document_id, found.*
    FROM unnest(${files.map((file) => file.documentId)}::text[], ${files.map((file) => file.sha256)}::text[])
      AS wanted (document_id, sha256), LATERAL (
      SELECT ${columns} FROM document_originals o
      JOIN document_versions d USING (project_id, scope, document_id, document_version)
      WHERE (o.project_id, o.scope, o.document_id, o.sha256)
        = (${projectId}, ${scope}, wanted.document_id, wanted.sha256) AND ${notErased('d')}
      LIMIT 1
    ) found`;
}
