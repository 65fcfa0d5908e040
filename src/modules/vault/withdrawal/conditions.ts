import { type Sql, sql } from '../../../common/database/index.js';
import { notErased } from '../../corpus/index.js';

/** Whether an operator has withdrawn this report. */
export function hasTombstone(taskId: Sql): Sql {
  return sql`EXISTS (SELECT FROM vault_notices n WHERE n.kind = 'tombstones' AND n.task_id = ${taskId})`;
}

/**
 * The rule of `withdraws` in SQL, for a manifest or provenance in `jsonb`. It asks the corpus about
 * documents, since an erasure takes effect there just before its notice is stored.
 */
export function isWithdrawn(artifact: Sql): Sql {
  return sql`(${hasTombstone(sql`(${artifact} -> 'resource' ->> 'id')`)} OR EXISTS (
    SELECT FROM (
      SELECT ${artifact} ->> 'projectId' AS project_id, scope, "documentId" AS document_id, generation
      FROM jsonb_to_recordset(${artifact} -> 'members')
        AS member (scope text, "documentId" text, generation integer)
    ) m WHERE NOT (${notErased('m')})))`;
}

/** A subquery of the legal holds that have not been released. A null field does not narrow a hold. */
export const HOLDS_IN_FORCE = sql`(
  SELECT project_id, task_id, scope, document_id FROM vault_notices notice
  WHERE kind = 'holds' AND NOT EXISTS (SELECT FROM vault_notices WHERE (id, kind) = (notice.id, 'releases')))`;

/**
 * Whether the row `r` of `vault_receipts` is withdrawn and under a hold, but has no copy in the
 * vault.
 */
export const LACKS_HELD_COPY = sql`(
  r.status = 'withdrawn' AND r.batch IS NULL AND r.purged_at IS NULL AND EXISTS (
    SELECT FROM ${HOLDS_IN_FORCE} hold WHERE hold.project_id = r.project_id
      AND coalesce(hold.task_id = r.task_id, r.provenance -> 'members' @> jsonb_build_array(
        jsonb_strip_nulls(jsonb_build_object('scope', hold.scope, 'documentId', hold.document_id))))))`;
