import { type Sql, sql } from '../../../common/database/index.js';
import { notErased } from '../../corpus/index.js';

/** Whether an operator has withdrawn this report. */
export function hasTombstone(taskId: Sql): Sql {
  return sql`EXISTS (SELECT FROM vault_notices n WHERE n.kind = 'tombstones' AND n.task_id = ${taskId})`;
}

/**
 * The rule of `withdraws`, as a condition on a manifest or provenance in `jsonb`. It asks the
 * corpus about documents, since an erasure is in force there a moment before its notice is here.
 */
export function isWithdrawn(artifact: Sql): Sql {
  return sql`(${hasTombstone(sql`(${artifact} -> 'resource' ->> 'id')`)} OR EXISTS (
    SELECT FROM (
      SELECT ${artifact} ->> 'projectId' AS project_id, scope, "documentId" AS document_id, generation
      FROM jsonb_to_recordset(${artifact} -> 'members')
        AS member (scope text, "documentId" text, generation integer)
    ) m WHERE NOT (${notErased('m')})))`;
}
