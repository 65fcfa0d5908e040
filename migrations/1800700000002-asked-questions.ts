import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AdditiveAskedQuestions1800700000002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- One row for each scope that a live question was asked of. The text stays in its task.
      CREATE TABLE asked_questions (
        task_id text COLLATE "C" REFERENCES tasks ON DELETE CASCADE,
        scope text COLLATE "C",
        project_id text NOT NULL,
        asked_at timestamptz NOT NULL,
        -- Null until the task has ended. One with no report, or a withdrawn one, is excluded.
        outcome text CHECK (outcome IN ('answered', 'doubtful', 'unanswered', 'excluded')),
        rating text,
        run_id text COLLATE "C",
        wording_key text COLLATE "C",
        audience jsonb,
        lacks_answer boolean NOT NULL GENERATED ALWAYS AS (coalesce(CASE outcome
          WHEN 'unanswered' THEN true
          WHEN 'doubtful' THEN rating IS DISTINCT FROM 'helpful'
          WHEN 'answered' THEN rating = 'unhelpful' END, false)) STORED,

        gap_id text COLLATE "C",
        gap_status text NOT NULL DEFAULT 'open' CHECK (gap_status IN ('open', 'dismissed', 'closed')),
        -- Names the embedders that it was grouped with, and is empty for words alone.
        grouped_with text COLLATE "C",
        vectors jsonb,

        -- The version of the scope that it was last tried on, and when to try that one again.
        checked_version text NOT NULL,
        recheck_at timestamptz,
        rechecks integer NOT NULL DEFAULT 0,
        PRIMARY KEY (task_id, scope)
      );
      CREATE INDEX asked_questions_by_scope ON asked_questions (project_id, scope, asked_at);
      CREATE INDEX asked_questions_unread ON asked_questions (task_id) WHERE outcome IS NULL;
      CREATE INDEX asked_questions_in_gaps ON asked_questions (project_id, scope, wording_key)
        WHERE lacks_answer;
      CREATE INDEX asked_questions_dismissed ON asked_questions (gap_id)
        WHERE gap_status = 'dismissed';
      CREATE INDEX asked_questions_by_grouping ON asked_questions (grouped_with)
        WHERE lacks_answer AND gap_status <> 'closed';
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE asked_questions');
  }
}
