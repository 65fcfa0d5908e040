import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Tools1798000009000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The entry is not jsonb, which refuses a NUL that a tool may well send.
      CREATE TABLE journals (
        task_id text COLLATE "C" PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,
        project_id text NOT NULL,
        entry json NOT NULL,
        documents jsonb NOT NULL
      );
      CREATE INDEX journals_by_document ON journals USING gin (documents jsonb_path_ops);

      CREATE TABLE effects (
        token text PRIMARY KEY,
        task_id text COLLATE "C" NOT NULL REFERENCES tasks ON DELETE CASCADE,
        step integer NOT NULL,
        run_id text NOT NULL,
        release_id text NOT NULL,
        tool text NOT NULL,
        tool_version text NOT NULL,
        request_sha256 text NOT NULL,
        status text NOT NULL CHECK (status IN ('unknown', 'succeeded', 'failed', 'absent')),
        code text,
        output_sha256 text,
        started_at timestamptz NOT NULL,
        deadline_at timestamptz NOT NULL,
        check_at timestamptz,
        settled_at timestamptz,
        settled_by text,
        UNIQUE (task_id, step),
        CONSTRAINT settled_once_known CHECK ((settled_at IS NULL) = (status = 'unknown'))
      );
      CREATE INDEX effects_to_check ON effects (check_at) WHERE status = 'unknown';

      CREATE TABLE approvals (
        task_id text COLLATE "C" REFERENCES tasks ON DELETE CASCADE,
        step integer,
        call_sha256 text NOT NULL,
        release_id text NOT NULL,
        expires_at timestamptz NOT NULL,
        PRIMARY KEY (task_id, step)
      );

      CREATE TABLE notes (
        id text COLLATE "C" PRIMARY KEY,
        project_id text NOT NULL,
        task_id text NOT NULL,
        scopes text[] NOT NULL,
        text text NOT NULL,
        documents jsonb NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX notes_by_project ON notes (project_id, id);
      CREATE INDEX notes_by_document ON notes USING gin (documents jsonb_path_ops);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE notes, approvals, effects, journals');
  }
}
