import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Freshness1798000013000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Those that were stale when they were last reviewed.
      CREATE TABLE stale_reports (
        task_id text COLLATE "C" PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,
        project_id text NOT NULL,
        stale_since timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX stale_reports_by_project ON stale_reports (project_id, task_id);

      -- A document that a report does not cite, but to which text that it quotes has moved.
      CREATE TABLE moved_quotes (
        project_id text,
        scope text,
        document_id text,
        task_id text COLLATE "C" REFERENCES tasks ON DELETE CASCADE,
        PRIMARY KEY (project_id, scope, document_id, task_id)
      );
      CREATE INDEX moved_quotes_by_task ON moved_quotes (task_id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE moved_quotes, stale_reports`);
  }
}
