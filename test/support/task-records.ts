import type { Deployment } from './deployment.js';

export interface TaskRecords {
  count: number;
  status: 'completed' | 'failed';
  /** By default what the service would give. */
  code?: string;
  /** From creation to the end. */
  tookMs?: number;
  endedAgoMs?: number;
  cost?: number;
}

/**
 * Stores finished live tasks, with their events and runs, faster than running them would. Each
 * waits 10 ms for its claim. Their ids hold the current time, so that the scans' cursors reach them.
 */
export async function recordTasks(site: Deployment, records: TaskRecords): Promise<void> {
  const { count, status, tookMs = 100, endedAgoMs = 0, cost = 0 } = records;
  const code =
    records.code ?? (status === 'failed' ? 'ATTEMPTS_EXHAUSTED' : 'GROUNDED_REPORT_VERIFIED');
  await site.sql(
    `WITH made AS (
       INSERT INTO tasks (
         id, project_id, subject, caller, operation, idempotency_key, request_sha256, request, purpose,
         corpora, corpus_version, release_id, policy_bundle_id, traceparent, status, stage, version,
         attempt, terminal_code, artifact_sha256, created_at, updated_at)
       SELECT 'task-' || lpad(to_hex((extract(epoch FROM now()) * 1000)::bigint), 12, '0') || left(key, 20),
              'recorded', 'recorded', '{}', 'create', key, '', '{}', 'live', '[]', '', active_release_id, '', '',
              $2, 'done', 2, 1, $3, CASE WHEN $2 = 'completed' THEN key END,
              now() - ($4::float8 + $5::float8) * interval '1 ms', now() - $5::float8 * interval '1 ms'
       FROM release_pointers, (SELECT md5(gen_random_uuid()::text) AS key FROM generate_series(1, $1)) AS keys
       RETURNING *),
     events AS (
       INSERT INTO task_events (task_id, version, type, data, payload_sha256, trace_id, recorded_at)
       SELECT id, e.version, type, jsonb_strip_nulls(jsonb_build_object('status', e.status, 'code', code)), '', '', at
       FROM made, LATERAL (VALUES
         (0, 'task.created', 'queued', NULL, created_at),
         (1, 'task.claimed', 'running', NULL, least(created_at + interval '10 ms', updated_at)),
         (2, 'task.' || status, status, terminal_code, updated_at)) AS e (version, type, status, code, at))
     INSERT INTO runs (task_id, attempt, run_id, runner_version, release_id, policy_bundle_id, corpus_version, trace, cost)
     SELECT id, 1, id, '', release_id, '', '', '[{"step": "retrieval", "ms": 4}]', $6 FROM made`,
    [count, status, code, tookMs, endedAgoMs, cost],
  );
}

/** Resolves once everything that has happened so far is in the budget. */
export async function classifyTasks(site: Deployment): Promise<void> {
  const scans = ['slo-backlog', 'slo-classification', 'slo-freeze'];
  const { body, text } = await site.api.post('/v1/reconciliation/passes', { scans });
  if (body.scans?.every(({ succeeded }: { succeeded: boolean }) => succeeded)) return;
  throw new Error(`A scan failed: ${text}\n${site.output}`);
}
