import { type Queryable, sql } from '../../../common/database/index.js';
import { rendered, type Structure } from '../../parsing/index.js';
import { isDocument } from '../conditions.js';
import type { DocumentErased } from '../topics.js';

/** Yields the rendered text of each erased version, one at a time, for `BeforePurge` listeners. */
export async function* erasedTexts(db: Queryable, erasure: DocumentErased): AsyncGenerator<string> {
  for (let after = ''; ;) {
    const row = await db.maybe<{ documentVersion: string; text: string; structure: Structure }>(sql`
      SELECT document_version, text, structure FROM document_versions
      WHERE ${isDocument(erasure)} AND generation < ${erasure.erasures} AND document_version > ${after}
      ORDER BY document_version LIMIT 1`);
    if (!row) return;
    const { text, structure } = row;
    yield rendered({ text, blocks: structure.blocks }, { start: 0, end: text.length });
    after = row.documentVersion;
  }
}
