import { type Transaction, sql } from '../../../common/database/index.js';
import { isDocument } from '../conditions.js';
import { type DocumentKey, inGeneration } from '../documents/document-identity.js';
import { copyInclusions } from '../includes/include-rows.js';
import { copyOriginal } from '../originals/original-rows.js';

/**
 * Copies a document's newest version into a generation that the erasure spares, and returns the
 * copy's id.
 */
export async function copyToGeneration(tx: Transaction, key: DocumentKey, generation: number) {
  const { documentVersion } = await tx.one<{ documentVersion: string }>(
    sql`SELECT document_version FROM corpus_members WHERE ${isDocument(key)} AND until_number IS NULL`,
  );
  const copy = { document_version: inGeneration(documentVersion, generation), generation };
  await tx.run(sql`
    INSERT INTO document_versions
    SELECT copy.* FROM (
      SELECT d FROM document_versions d WHERE ${isDocument(key)} AND document_version = ${documentVersion}
    ) original, json_populate_record(original.d, ${JSON.stringify(copy)}) copy`);
  await copyInclusions(tx, key, documentVersion, copy.document_version);
  await copyOriginal(tx, key, documentVersion, copy.document_version);
  return copy.document_version;
}
