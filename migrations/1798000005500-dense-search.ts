import type { MigrationInterface, QueryRunner } from 'typeorm';

export class DenseSearch1798000005500 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE chunk_vectors (
        document_version text NOT NULL,
        space text NOT NULL,
        position integer NOT NULL CHECK (position >= 0),
        project_id text NOT NULL,
        scope text COLLATE "C" NOT NULL,
        document_id text COLLATE "C" NOT NULL,
        content_sha256 text NOT NULL,
        vector bytea NOT NULL,
        PRIMARY KEY (document_version, space, position),
        FOREIGN KEY (project_id, scope, document_id, document_version)
          REFERENCES document_versions ON DELETE CASCADE
      );
      CREATE INDEX chunk_vectors_content ON chunk_vectors USING hash (content_sha256);

      CREATE TABLE embedded_scopes (
        project_id text NOT NULL,
        scope text COLLATE "C" NOT NULL,
        space text NOT NULL,
        reached text,
        leased_until timestamptz NOT NULL,
        wanted_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (project_id, scope, space),
        FOREIGN KEY (project_id, scope) REFERENCES corpus_scopes ON DELETE CASCADE
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE embedded_scopes, chunk_vectors');
  }
}
