import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ErasedFilesAndVersionLists1800100000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE corpus_folders
        ADD include text[] NOT NULL DEFAULT '{}',
        ADD exclude text[] NOT NULL DEFAULT '{}';

      -- What tells an erased file under another name. A restore may bring it before its tombstone.
      CREATE TABLE erased_files (
        project_id text NOT NULL,
        scope text COLLATE "C" NOT NULL,
        document_id text COLLATE "C" NOT NULL,
        source_sha256 text NOT NULL,
        likeness json,
        PRIMARY KEY (project_id, scope, document_id, source_sha256)
      );
      INSERT INTO erased_files
      SELECT DISTINCT project_id, scope, document_id, unnest(source_sha256s) FROM tombstones;
      ALTER TABLE tombstones DROP source_sha256s;

      -- The list of text that has moved on from an id which another document has now.
      CREATE TABLE version_lists (
        project_id text NOT NULL,
        scope text COLLATE "C" NOT NULL,
        document_id text COLLATE "C" NOT NULL,
        document_version text NOT NULL,
        groups text[] NOT NULL,
        PRIMARY KEY (project_id, scope, document_id, document_version),
        FOREIGN KEY (project_id, scope) REFERENCES corpus_scopes
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE version_lists, erased_files;
      ALTER TABLE tombstones ADD source_sha256s text[] NOT NULL DEFAULT '{}';
      ALTER TABLE corpus_folders DROP include, DROP exclude;
    `);
  }
}
