import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AdditiveOriginals1800400000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The file that a document version was last read from. It goes when that version is purged or collected.
      CREATE TABLE document_originals (
        project_id text NOT NULL,
        scope text COLLATE "C" NOT NULL,
        document_id text COLLATE "C" NOT NULL,
        document_version text NOT NULL,
        sha256 text NOT NULL,
        media_type text,
        bytes bytea NOT NULL,
        PRIMARY KEY (project_id, scope, document_id, document_version),
        FOREIGN KEY (project_id, scope, document_id, document_version)
          REFERENCES document_versions ON DELETE CASCADE
      );

      DO $$ BEGIN
        ALTER TABLE document_originals ALTER bytes SET COMPRESSION lz4;
      EXCEPTION WHEN feature_not_supported THEN NULL;
      END $$;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE document_originals');
  }
}
