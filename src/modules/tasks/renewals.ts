import { type Queryable, type Sql, sql, type Transaction } from '../../common/database/index.js';
import type { Principal } from '../auth/index.js';
import type { Task } from './entities/task.entity.js';

/** Lets a read of any other task skip the search for renewals. */
export async function markAskedAgain(tx: Transaction, taskId: string): Promise<void> {
  await tx.run(sql`UPDATE tasks SET asked_again = true WHERE id = ${taskId} AND NOT asked_again`);
}

/**
 * Whether the task `renewal` replaces the task `earlier` for this caller. An asker cannot read what
 * an admin asked again, so only the asker's own renewals count for both of them.
 */
function renewsFor(caller: Principal, renewal: Sql, earlier: Sql): Sql {
  return sql`${renewal}.request->>'supersedes' = ${earlier}.id AND ${renewal}.purpose = 'live'
    AND ${renewal}.subject IN (${earlier}.subject, ${caller.subject})
    AND (${renewal}.request->'corpusScope' <@ to_jsonb(${caller.scopes ?? null}::text[])) IS NOT FALSE`;
}

/** Whether a renewal with a report replaces the task, for this caller. `earlier` has its id and subject. */
export function wasAnsweredAgain(caller: Principal, earlier: Sql): Sql {
  return sql`EXISTS (
    SELECT FROM tasks renewal
    WHERE ${renewsFor(caller, sql`renewal`, earlier)} AND renewal.artifact_sha256 IS NOT NULL)`;
}

/** By the id of each task that was asked again, its newest renewal that did not fail or get cancelled. */
export async function newestRenewals(
  db: Queryable,
  caller: Principal,
  tasks: Task[],
): Promise<Map<string, string>> {
  const taskIds = tasks.filter(({ askedAgain }) => askedAgain).map(({ id }) => id);
  if (taskIds.length === 0) return new Map();
  const rows = await db.rows<{ id: string; renewalId: string }>(sql`
    SELECT earlier.id, max(renewal.id) AS renewal_id
    FROM tasks earlier JOIN tasks renewal ON ${renewsFor(caller, sql`renewal`, sql`earlier`)}
    WHERE earlier.id = ANY(${taskIds}) AND renewal.status NOT IN ('failed', 'cancelled')
    GROUP BY earlier.id`);
  return new Map(rows.map(({ id, renewalId }) => [id, renewalId]));
}
