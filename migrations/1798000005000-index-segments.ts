import type { MigrationInterface, QueryRunner } from 'typeorm';

export class IndexSegments1798000005000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE index_segments (
        id text PRIMARY KEY,
        project_id text NOT NULL,
        scope text COLLATE "C" NOT NULL,
        format text NOT NULL,
        document_versions text[] NOT NULL,
        content_sha256 text NOT NULL,
        content bytea NOT NULL,
        FOREIGN KEY (project_id, scope) REFERENCES corpus_scopes ON DELETE CASCADE
      );
      CREATE INDEX index_segments_scope ON index_segments (project_id, scope);
      -- Hashes hardly compress, and trying is slow.
      ALTER TABLE index_segments ALTER content SET STORAGE EXTERNAL;

      -- What ON DELETE CASCADE would do, if an array could be a foreign key.
      CREATE FUNCTION delete_index_segments() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          DELETE FROM index_segments s
          USING (
            SELECT project_id, scope, array_agg(document_version) AS versions
            FROM deleted GROUP BY project_id, scope
          ) d
          WHERE (s.project_id, s.scope) = (d.project_id, d.scope)
            AND s.document_versions && d.versions;
          RETURN NULL;
        END $$;
      CREATE TRIGGER delete_index_segments AFTER DELETE ON document_versions
        REFERENCING OLD TABLE AS deleted
        FOR EACH STATEMENT EXECUTE FUNCTION delete_index_segments();
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION delete_index_segments CASCADE; DROP TABLE index_segments');
  }
}
