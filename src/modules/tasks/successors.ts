import { type Queryable, type Sql, sql, type Transaction } from '../../common/database/index.js';
import type { Principal } from '../auth/index.js';
import type { Task } from './entities/task.entity.js';

/** Flags a task as superseded, so that reads of unflagged tasks need not search for a successor. */
export async function markAskedAgain(tx: Transaction, taskId: string): Promise<void> {
  await tx.run(sql`UPDATE tasks SET asked_again = true WHERE id = ${taskId} AND NOT asked_again`);
}

/**
 * Whether the task `successor` supersedes the task `earlier` for this caller. Only the caller's own
 * tasks and the original asker's count, since an asker cannot read a task that an admin made.
 */
function supersedesFor(caller: Principal, successor: Sql, earlier: Sql): Sql {
  return sql`${successor}.request->>'supersedes' = ${earlier}.id AND ${successor}.purpose = 'live'
    AND ${successor}.subject IN (${earlier}.subject, ${caller.subject})
    AND (${successor}.request->'corpusScope' <@ to_jsonb(${caller.scopes ?? null}::text[])) IS NOT FALSE`;
}

/**
 * Whether a task with a report supersedes this one, for this caller. `earlier` has its id and
 * subject.
 */
export function wasAnsweredAgain(caller: Principal, earlier: Sql): Sql {
  return sql`EXISTS (
    SELECT FROM tasks successor
    WHERE ${supersedesFor(caller, sql`successor`, earlier)} AND successor.artifact_sha256 IS NOT NULL)`;
}

/** Maps the id of each superseded task to its newest successor that did not fail or get cancelled. */
export async function newestSuccessors(
  db: Queryable,
  caller: Principal,
  tasks: Task[],
): Promise<Map<string, string>> {
  const taskIds = tasks.filter(({ askedAgain }) => askedAgain).map(({ id }) => id);
  if (taskIds.length === 0) return new Map();
  const rows = await db.rows<{ id: string; successorId: string }>(sql`
    SELECT earlier.id, max(successor.id) AS successor_id
    FROM tasks earlier JOIN tasks successor ON ${supersedesFor(caller, sql`successor`, sql`earlier`)}
    WHERE earlier.id = ANY(${taskIds}) AND successor.status NOT IN ('failed', 'cancelled')
    GROUP BY earlier.id`);
  return new Map(rows.map(({ id, successorId }) => [id, successorId]));
}
