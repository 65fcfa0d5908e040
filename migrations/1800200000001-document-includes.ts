import type { MigrationInterface, QueryRunner } from 'typeorm';

export class DocumentIncludes1800200000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The files whose text a version holds. A row outlives that text, as reports may quote it.
      CREATE TABLE document_includes (
        project_id text NOT NULL,
        scope text COLLATE "C" NOT NULL,
        document_id text COLLATE "C" NOT NULL,
        document_version text NOT NULL,
        included_id text COLLATE "C" NOT NULL,
        in_vault boolean NOT NULL DEFAULT false,
        PRIMARY KEY (project_id, scope, document_id, document_version, included_id)
      );
      CREATE INDEX document_includes_by_file ON document_includes (project_id, scope, included_id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE document_includes');
  }
}
