import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ReleaseGate1798000017000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The project of the built-in suite's documents.
      INSERT INTO projects (id) VALUES ('_footnote') ON CONFLICT DO NOTHING;

      CREATE TABLE suites (
        id text COLLATE "C" PRIMARY KEY,
        project_id text NOT NULL,
        scope text NOT NULL,
        name text,
        version integer NOT NULL,
        content_sha256 text NOT NULL,
        cases integer NOT NULL,
        created_by text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        UNIQUE NULLS NOT DISTINCT (project_id, scope, name, version)
      );

      CREATE TABLE suite_cases (
        suite_id text COLLATE "C" REFERENCES suites,
        position integer,
        case_id text NOT NULL,
        content jsonb,
        documents jsonb NOT NULL,
        PRIMARY KEY (suite_id, position)
      );

      CREATE TABLE required_suites (
        project_id text,
        scope text,
        suite text NOT NULL,
        holds_corpus boolean NOT NULL,
        min_right double precision,
        PRIMARY KEY (project_id, scope)
      );

      CREATE TABLE release_decisions (
        id text COLLATE "C" PRIMARY KEY,
        release_id text NOT NULL REFERENCES releases,
        baseline_release_id text REFERENCES releases,
        status text NOT NULL
          CHECK (status IN ('evaluating', 'canary', 'promoted', 'refused', 'rolled_back')),
        terms jsonb,
        versions jsonb NOT NULL,
        stages jsonb NOT NULL,
        comparisons jsonb NOT NULL,
        error_budget jsonb,
        requested_by text NOT NULL,
        created_at timestamptz NOT NULL,
        serving_since timestamptz,
        decided_at timestamptz,
        CONSTRAINT dated_when_decided
          CHECK ((decided_at IS NULL) = (status IN ('evaluating', 'canary')))
      );
      CREATE UNIQUE INDEX one_open_decision ON release_decisions ((true)) WHERE decided_at IS NULL;
      CREATE INDEX decisions_by_release ON release_decisions (release_id, id);

      CREATE TABLE evaluations (
        id text COLLATE "C" PRIMARY KEY,
        project_id text NOT NULL,
        suite_id text COLLATE "C" REFERENCES suites,
        release_id text NOT NULL REFERENCES releases,
        corpus jsonb,
        asker jsonb NOT NULL,
        baseline_id text COLLATE "C" REFERENCES evaluations,
        decision_id text COLLATE "C",
        holds_corpus boolean NOT NULL,
        min_right double precision,
        verdict jsonb,
        created_at timestamptz NOT NULL DEFAULT now(),
        progressed_at timestamptz NOT NULL DEFAULT now(),
        finished_at timestamptz,
        CONSTRAINT judged_when_finished CHECK ((verdict IS NULL) = (finished_at IS NULL))
      );
      CREATE INDEX evaluations_by_project ON evaluations (project_id, id);
      CREATE INDEX evaluations_by_decision ON evaluations (decision_id) WHERE decision_id IS NOT NULL;
      CREATE INDEX evaluations_by_suite ON evaluations (suite_id);
      CREATE INDEX evaluations_by_baseline ON evaluations (baseline_id) WHERE baseline_id IS NOT NULL;
      CREATE INDEX evaluations_running ON evaluations (id) WHERE finished_at IS NULL;

      CREATE TABLE evaluation_trials (
        evaluation_id text COLLATE "C" REFERENCES evaluations,
        position integer,
        task_id text COLLATE "C",
        graded boolean NOT NULL DEFAULT false,
        result jsonb NOT NULL,
        PRIMARY KEY (evaluation_id, position)
      );

      CREATE INDEX tasks_rehearsed ON tasks (created_at) WHERE purpose <> 'live';
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP INDEX tasks_rehearsed;
      DROP TABLE evaluation_trials, evaluations, release_decisions, required_suites, suite_cases, suites`);
  }
}
