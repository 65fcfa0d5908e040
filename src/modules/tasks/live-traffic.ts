import { type Sql, sql } from '../../common/database/index.js';
import { idBoundary } from '../../common/ids.js';
import { askedByVisitor } from './visitor-tasks.js';

/** A task's id holds the time of an API process, whose clock may be behind the database's. */
const CLOCK_SKEW_MS = 60_000;

/**
 * A subquery of the first live tasks that a release was given since a time, except those with a
 * cancel. Time and cost are over all of a task's runs, and the degradations are those of its last.
 */
export function trafficOfRelease(releaseId: string, since: Date, most: number): Sql {
  return sql`(
    SELECT status, failed_attempts, updated_at AS moved_at,
      coalesce(last.degradations, '{}') AS degradations, coalesce(ms, 0) AS ms, coalesce(cost, 0) AS cost
    FROM tasks,
    LATERAL (
      SELECT round(1000 * extract(epoch FROM sum(ended_at - started_at)))::float8 AS ms, sum(cost) AS cost
      FROM runs WHERE task_id = tasks.id
    ) spent
    LEFT JOIN LATERAL (
      SELECT degradations FROM runs WHERE task_id = tasks.id ORDER BY attempt DESC LIMIT 1
    ) last ON true
    WHERE tasks.id >= ${idBoundary('task', Number(since) - CLOCK_SKEW_MS)} AND created_at >= ${since}
      AND release_id = ${releaseId} AND purpose = 'live' AND NOT cancel_requested
    ORDER BY tasks.id LIMIT ${most})`;
}

/** A subquery of the latest live tasks of all projects, except visitors'. */
export function latestTasks(most: number): Sql {
  return sql`(
    SELECT id, project_id, caller, request_sha256, corpora, release_id, status FROM tasks
    WHERE purpose = 'live' AND NOT ${askedByVisitor} ORDER BY id DESC LIMIT ${most})`;
}

/** The documents that any run of the task was shown, as a JSON array. */
export function documentsShownTo(taskId: Sql): Sql {
  return sql`(
    SELECT coalesce(jsonb_agg(shown), '[]') FROM runs, jsonb_array_elements(shown_documents) shown
    WHERE runs.task_id = ${taskId})`;
}
