import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Artifacts1798000007000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE artifacts (
        sha256 text COLLATE "C" PRIMARY KEY,
        run_id text COLLATE "C" NOT NULL UNIQUE,
        task_id text COLLATE "C" NOT NULL,
        project_id text NOT NULL,
        bytes bytea,
        created_at timestamptz NOT NULL DEFAULT now(),
        purged_at timestamptz,
        CHECK (purged_at IS NULL OR bytes IS NULL)
      ) WITH (toast_tuple_target = 8160);

      CREATE TABLE artifact_documents (
        run_id text COLLATE "C" NOT NULL,
        task_id text COLLATE "C" NOT NULL,
        project_id text NOT NULL,
        scope text NOT NULL,
        document_id text NOT NULL,
        document_version text NOT NULL,
        cited boolean NOT NULL,
        PRIMARY KEY (run_id, document_version)
      );
      CREATE INDEX artifact_documents_by_document ON artifact_documents (project_id, scope, document_id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE artifact_documents, artifacts`);
  }
}
