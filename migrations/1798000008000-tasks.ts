import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Tasks1798000008000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE tasks (
        id text COLLATE "C" PRIMARY KEY,
        project_id text NOT NULL,
        subject text NOT NULL,
        caller jsonb NOT NULL,
        operation text NOT NULL,
        idempotency_key text COLLATE "C" NOT NULL,
        request_sha256 text NOT NULL,
        request jsonb NOT NULL,
        purpose text NOT NULL CHECK (purpose IN ('live', 'evaluation', 'replay')),
        script jsonb,
        corpora jsonb NOT NULL,
        corpus_version text NOT NULL,
        release_id text NOT NULL,
        policy_bundle_id text NOT NULL,
        traceparent text NOT NULL,
        turn integer NOT NULL DEFAULT 0,
        status text NOT NULL DEFAULT 'queued',
        stage text NOT NULL DEFAULT 'queued',
        version integer NOT NULL DEFAULT 0,
        attempt integer NOT NULL DEFAULT 0,
        failed_attempts integer NOT NULL DEFAULT 0,
        lost_leases integer NOT NULL DEFAULT 0,
        completed_steps integer NOT NULL DEFAULT 0,
        cancel_requested boolean NOT NULL DEFAULT false,
        run_id text COLLATE "C",
        lease_expires_at timestamptz,
        terminal_code text,
        error_message text,
        artifact_sha256 text COLLATE "C",
        artifact_bytes integer,
        created_at timestamptz NOT NULL DEFAULT now(),
        updated_at timestamptz NOT NULL DEFAULT now(),
        CONSTRAINT one_task_per_key UNIQUE (idempotency_key, project_id, subject, operation),
        CONSTRAINT leased_while_running
          CHECK ((lease_expires_at IS NOT NULL) = (status IN ('running', 'cancelling'))),
        CONSTRAINT coded_when_terminal
          CHECK ((terminal_code IS NOT NULL) = (status IN ('completed', 'no_answer', 'failed', 'cancelled'))),
        CONSTRAINT artifact_when_reported
          CHECK ((artifact_sha256 IS NOT NULL) = (status IN ('completed', 'no_answer')))
      );
      CREATE INDEX tasks_by_project ON tasks (project_id, id);
      CREATE INDEX tasks_by_asker ON tasks (project_id, subject, id);
      -- Small however many tasks have finished: it serves the backlog count and the scans.
      CREATE INDEX tasks_without_report ON tasks (status, id)
        WHERE status IN ('queued', 'running', 'cancelling', 'needs_human', 'failed', 'cancelled');
      CREATE INDEX tasks_by_superseded ON tasks ((request->>'supersedes'))
        WHERE request->>'supersedes' IS NOT NULL;

      CREATE TABLE pinned_corpora (
        project_id text,
        scope text,
        version text,
        first_task_id text COLLATE "C" NOT NULL,
        PRIMARY KEY (project_id, scope, version)
      );

      CREATE TABLE task_events (
        task_id text COLLATE "C",
        version integer,
        type text NOT NULL,
        data jsonb NOT NULL,
        payload_sha256 text NOT NULL,
        trace_id text NOT NULL,
        recorded_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (task_id, version)
      );

      CREATE TABLE runs (
        task_id text COLLATE "C",
        attempt integer,
        run_id text COLLATE "C" NOT NULL,
        runner_version text NOT NULL,
        release_id text NOT NULL,
        policy_bundle_id text NOT NULL,
        corpus_version text NOT NULL,
        started_at timestamptz NOT NULL DEFAULT now(),
        ended_at timestamptz,
        outcome text,
        trace jsonb NOT NULL DEFAULT '[]',
        shown_documents jsonb NOT NULL DEFAULT '[]',
        degradations text[] NOT NULL DEFAULT '{}',
        input_tokens integer NOT NULL DEFAULT 0,
        output_tokens integer NOT NULL DEFAULT 0,
        cost double precision NOT NULL DEFAULT 0,
        PRIMARY KEY (task_id, attempt)
      ) WITH (toast_tuple_target = 8160);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE runs, task_events, pinned_corpora, tasks`);
  }
}
