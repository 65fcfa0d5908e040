import { type Queryable, sql } from '../../../common/database/index.js';
import { CHUNKER_VERSION, PARSER_VERSIONS, isSuperseded } from '../../parsing/index.js';
import type { ScopeKey } from '../documents/document-identity.js';
import { type FileKey, HAS_ORIGINAL } from './original-rows.js';

/** The documents in each scope's newest version whose file is kept, and was read by an older parser or chunker. */
export async function outdatedOriginals(db: Queryable): Promise<(ScopeKey & FileKey)[]> {
  const rows = await db.rows<
    ScopeKey & FileKey & { parserVersion: string; chunkerVersion: string }
  >(sql`
    SELECT project_id, scope, document_id, source_sha256 AS sha256, parser_version, chunker_version
    FROM document_versions d
    WHERE (chunker_version <> ${CHUNKER_VERSION} OR parser_version <> ALL(${PARSER_VERSIONS.split(' ')}))
      AND ${HAS_ORIGINAL} AND EXISTS (
        SELECT FROM corpus_members
        WHERE (project_id, scope, document_id, document_version)
          = (d.project_id, d.scope, d.document_id, d.document_version) AND until_number IS NULL)`);
  return rows.filter(isSuperseded);
}
