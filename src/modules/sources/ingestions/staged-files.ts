import {
  type Queryable,
  type Transaction,
  packBytes,
  sql,
} from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { SealingKey } from '../../../common/sealing.js';
import {
  type IngestionFault,
  type FileNote,
  type FileStatus,
  type Ingestion,
  type ListedFile,
  describeBytes,
} from './ingestion.js';
import { INGESTION_LIMITS } from './limits.js';

export type IncomingFile = ListedFile & { bytes?: Buffer };

/** A file's row, without its bytes. */
export interface FileRow {
  documentId: string;
  status: FileStatus;
  file: ListedFile | null;
  /** The size of the staged content, or null if there is none. */
  stagedBytes: number | null;
  readAs: string | null;
  documentVersion: string | null;
  error: IngestionFault | null;
  warnings: string[];
}

/**
 * Lists files, and keeps the bytes of those that come with them until a worker reads them. A file
 * may hold a secret, so it is sealed under the ingestion's own key: when that goes, what Postgres
 * leaves of the deleted row cannot be read. `tx` holds the ingestion's lock.
 */
export async function stageFiles(tx: Transaction, ingestion: Ingestion, incoming: IncomingFile[]) {
  if (incoming.length === 0) return;
  const { ingestionId } = ingestion;
  const key = keyOf(ingestion);
  const files = incoming.map(({ bytes, ...file }) => ({
    ...file,
    ...(bytes && describeBytes(bytes)),
  }));
  const { content, starts, lengths } = packBytes(
    incoming.map(({ documentId, bytes }) => (bytes ? key.seal(documentId, bytes) : Buffer.of())),
  );
  await tx.run(sql`
    INSERT INTO ingestion_files AS f (ingestion_id, document_id, status, file, sealed_content)
    SELECT ${ingestionId}, file->>'documentId', 'pending', file,
      CASE WHEN length > 0 THEN substring(${content}::bytea FROM start FOR length) END
    FROM ROWS FROM (jsonb_array_elements(${JSON.stringify(files)}), unnest(${starts}::integer[]),
      unnest(${lengths}::integer[])) AS arrival (file, start, length)
    ON CONFLICT (ingestion_id, document_id) DO UPDATE SET status = 'pending',
      file = coalesce(f.file, '{}') || excluded.file,
      sealed_content = excluded.sealed_content, read_as = NULL, code = NULL, message = NULL`);
  const size = await tx.one<{ stagedBytes: number; files: number }>(sql`
    UPDATE ingestions SET staged_bytes = staged_bytes + ${content.length} WHERE id = ${ingestionId}
    RETURNING staged_bytes, (SELECT count(*) FROM ingestion_files WHERE ingestion_id = ${ingestionId}) AS files`);
  if (size.stagedBytes > INGESTION_LIMITS.stagedBytes || size.files > INGESTION_LIMITS.files) {
    throw new Problem(
      413,
      'INGESTION_TOO_LARGE',
      `One ingestion takes ${INGESTION_LIMITS.files} files, and ${INGESTION_LIMITS.stagedBytes / 2 ** 30} GiB of new ones. Split what it reads.`,
    );
  }
}

/** Records paths that were skipped or failed. The documents of a failed path stay in the scope. */
export async function noteFiles(
  tx: Transaction,
  ingestionId: string,
  status: 'failed' | 'skipped',
  notes: FileNote[],
): Promise<void> {
  if (notes.length === 0) return;
  await tx.run(sql`
    INSERT INTO ingestion_files (ingestion_id, status, document_id, code, message)
    SELECT DISTINCT ON ("documentId") ${ingestionId}, ${status}, * FROM jsonb_to_recordset(${JSON.stringify(notes)})
      AS note ("documentId" text, code text, message text)
    ON CONFLICT (ingestion_id, document_id) DO UPDATE SET status = excluded.status, file = NULL,
      sealed_content = NULL, code = excluded.code, message = excluded.message`);
}

export function readFileRows(db: Queryable, ingestionId: string): Promise<FileRow[]> {
  return db.rows(sql`
    SELECT document_id, status, file, octet_length(sealed_content) AS staged_bytes, read_as,
      document_version, warnings,
      CASE WHEN code IS NOT NULL THEN json_build_object('code', code, 'message', message) END AS error
    FROM ingestion_files WHERE ingestion_id = ${ingestionId} ORDER BY document_id`);
}

export async function readStaged(db: Queryable, ingestion: Ingestion, documentIds: string[]) {
  const key = keyOf(ingestion);
  const rows = await db.rows<{ documentId: string; sealedContent: Buffer }>(sql`
    SELECT document_id, sealed_content FROM ingestion_files
    WHERE ingestion_id = ${ingestion.ingestionId} AND document_id = ANY(${documentIds})
      AND sealed_content IS NOT NULL`);
  return new Map(
    rows.map((row) => [row.documentId, key.unseal(row.documentId, row.sealedContent)]),
  );
}

function keyOf({ stagingKey, ingestionId }: Ingestion): SealingKey {
  if (!stagingKey) throw new Error('An ingestion that has ended has no files.');
  return new SealingKey(stagingKey, ingestionId);
}
