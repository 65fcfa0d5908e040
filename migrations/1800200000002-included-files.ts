import type { MigrationInterface, QueryRunner } from 'typeorm';

export class IncludedFiles1800200000002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The contents that each included file has had, which tell it under another name.
      CREATE TABLE included_files (
        project_id text NOT NULL,
        scope text COLLATE "C" NOT NULL,
        included_id text COLLATE "C" NOT NULL,
        sha256 text NOT NULL,
        seen_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (project_id, scope, included_id, sha256)
      );
      CREATE INDEX included_files_by_content ON included_files (project_id, scope, sha256);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE included_files');
  }
}
