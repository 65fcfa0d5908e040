import { type Sql, sql } from '../../common/database/index.js';
import type { DocumentKey, ScopeKey } from './documents/document-identity.js';

export function inScope({ projectId, scope }: ScopeKey): Sql {
  return sql`(project_id, scope) = (${projectId}, ${scope})`;
}

export function isDocument({ projectId, scope, documentId }: DocumentKey): Sql {
  return sql`(project_id, scope, document_id) = (${projectId}, ${scope}, ${documentId})`;
}

/** Whether the row `m` of `corpus_members` belongs to the version with that number. */
export function memberAt(number: Sql | number): Sql {
  return sql`(m.from_number <= ${number} AND (m.until_number IS NULL OR m.until_number > ${number}))`;
}
