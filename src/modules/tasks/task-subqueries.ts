import { Raw } from 'typeorm';
import { type Sql, sql } from '../../common/database/index.js';
import { askedByVisitor } from './visitor-tasks.js';

// What other modules may join or select from. Postgres plans each as if the table were named there.

/** Checks of statements, evaluations and replays are not questions. */
const IS_QUESTION = sql`(purpose = 'live' AND request->'output'->>'format' = 'grounded-report-v1')`;

/** What each task was asked, by whom, and of which corpus versions. */
export const TASK_REQUESTS = sql`(
  SELECT id, project_id, subject, request, corpora, ${IS_QUESTION} AS is_question FROM tasks)`;

/** The questions that people asked, with what they thought of the answers. */
export const QUESTIONS = sql`(
  SELECT id, project_id, corpora, created_at AS asked_at, feedback->>'rating' AS rating
  FROM tasks WHERE ${IS_QUESTION})`;

/** How often and when each task last moved. It has a lease only while a run holds it. */
export const TASK_PROGRESS = sql`(SELECT id, version, updated_at AS moved_at, lease_expires_at FROM tasks)`;

/** Tasks that have not ended. A partial index finds them, however many others there are. */
export const UNFINISHED_TASKS = sql`(
  SELECT id, status, purpose, updated_at AS moved_at, lease_expires_at FROM tasks
  WHERE status IN ('queued', 'running', 'cancelling', 'needs_human'))`;

/** Tasks in a terminal state, with what decides how long they are kept. */
export const ENDED_TASKS = sql`(
  SELECT id, project_id, run_id, subject, purpose, ${askedByVisitor} AS by_visitor, created_at,
    updated_at AS ended_at
  FROM tasks WHERE terminal_code IS NOT NULL)`;

/** The hash of the report that each task committed, or null if it has none. */
export const REPORT_HASHES = sql`(SELECT id AS task_id, project_id, artifact_sha256 AS sha256 FROM tasks)`;

/** The committed reports that belong in the vault: those of live tasks, except visitors'. */
export const LASTING_REPORTS = sql`(
  SELECT id AS task_id, project_id, artifact_sha256 AS sha256, status = 'completed' AS is_answer
  FROM tasks WHERE purpose = 'live' AND artifact_sha256 IS NOT NULL AND NOT ${askedByVisitor})`;

/** Whether a caller made the task, and not an evaluation or a replay. */
export function isLiveTask(taskId: Sql): Sql {
  return sql`((SELECT purpose FROM tasks WHERE tasks.id = ${taskId}) = 'live')`;
}

/** For a column of task ids in a TypeORM filter: tasks that searched no scope but these. */
export function askedWithin(scopes: readonly string[]) {
  return Raw(
    (column) => `${column} IN (SELECT id FROM tasks WHERE request->'corpusScope' <@ :scopes)`,
    { scopes: JSON.stringify(scopes) },
  );
}
