import { type Queryable, type Transaction, sql } from '../../../common/database/index.js';
import { type RevocationHandler, type Revocation, RevocationReplayer } from '../../audit/index.js';
import { hashesIn } from '../../parsing/index.js';
import type { Reader } from '../access/clearance.js';
import { notClosedTo } from '../access/readable-sql.js';
import { inScope, isDocument } from '../conditions.js';
import type { DocumentKey, ScopeKey } from '../documents/document-identity.js';
import { hashesOfIncluded } from '../includes/included-files.js';
import { readMembers } from '../renames/stored-sketches.js';
import { type Likeness, likenessOf } from './likeness.js';

/** The hashes that identify an erased file if it is uploaded again under another name. */
export interface ErasedFile {
  sourceSha256: string;
  likeness: Likeness | null;
}

export interface ErasedFiles {
  documentId: string;
  files: ErasedFile[];
}

/** Each upload is compared with every likeness, so older versions are known by their bytes alone. */
const LIKENESSES_PER_DOCUMENT = 4;

/** Computes the hashes of a document's files. Call it while the text is still stored. */
export async function describeFiles(tx: Transaction, key: DocumentKey): Promise<ErasedFile[]> {
  const { documentId } = key;
  const versions = await readMembers(tx, key, sql`m.document_id = ${documentId}`);
  const remaining = await readMembers(
    tx,
    key,
    sql`m.until_number IS NULL AND m.document_id <> ${documentId}`,
  );
  const boilerplate = new Set(remaining.flatMap(({ sketch }) => hashesIn(sketch)));
  const newest = versions
    .sort((a, b) => b.fromNumber - a.fromNumber)
    .slice(0, LIKENESSES_PER_DOCUMENT);
  const stored = await tx.rows<{ sourceSha256: string }>(sql`
    SELECT DISTINCT source_sha256 FROM document_versions WHERE ${isDocument(key)} AND chunks > 0
    UNION ${hashesOfIncluded(key)}`);
  return stored.map(({ sourceSha256 }) => {
    const sketch = newest.find((version) => version.sourceSha256 === sourceSha256)?.sketch;
    return { sourceSha256, likeness: sketch ? likenessOf(sketch, boilerplate) : null };
  });
}

export async function saveErasedFiles(tx: Transaction, key: ScopeKey, erased: ErasedFiles) {
  await tx.run(sql`
    INSERT INTO erased_files AS f (project_id, scope, document_id, source_sha256, likeness)
    SELECT ${key.projectId}, ${key.scope}, ${erased.documentId}, *
    FROM json_to_recordset(${JSON.stringify(erased.files)}) AS file ("sourceSha256" text, likeness json)
    ON CONFLICT (project_id, scope, document_id, source_sha256)
      DO UPDATE SET likeness = coalesce(excluded.likeness, f.likeness)`);
}

/**
 * Reads a scope's erased files, including any whose tombstone was lost. `erasedId` is null if it is
 * closed to the caller.
 */
export function readErasedFiles(db: Queryable, caller: Reader, key: ScopeKey) {
  return db.rows<ErasedFile & { erasedId: string | null; reinstated: boolean }>(sql`
    SELECT source_sha256, likeness, reinstated_at IS NOT NULL AS reinstated,
      CASE WHEN ${notClosedTo(caller, 'e')} THEN document_id END AS erased_id
    FROM erased_files e LEFT JOIN tombstones USING (project_id, scope, document_id)
    WHERE ${inScope(key)} ORDER BY erased_at DESC, document_id`);
}

/** Replays erased files on a restored backup, which may never have had that file or version. */
@RevocationReplayer()
export class ErasedFilesReplayer implements RevocationHandler<ErasedFiles> {
  readonly kind = 'erased-files';

  replay(tx: Transaction, { projectId, resource, details }: Revocation<ErasedFiles>) {
    return saveErasedFiles(tx, { projectId: String(projectId), scope: resource }, details);
  }
}
