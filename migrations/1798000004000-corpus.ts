import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Corpus1798000004000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Whoever changes a scope locks its row first. The tag changes with each access list and
      -- tombstone. A deleted scope keeps its row, for the lists that old reports are read under.
      CREATE TABLE corpus_scopes (
        project_id text NOT NULL REFERENCES projects,
        scope text COLLATE "C" NOT NULL,
        live_version text,
        restrictions_tag uuid NOT NULL DEFAULT gen_random_uuid(),
        created_at timestamptz NOT NULL DEFAULT now(),
        deleted_at timestamptz,
        PRIMARY KEY (project_id, scope)
      );

      -- A scope's versions are numbered in one line. One that a gate holds back has no live_at.
      CREATE TABLE corpus_versions (
        version text PRIMARY KEY,
        project_id text NOT NULL,
        scope text COLLATE "C" NOT NULL,
        number integer NOT NULL CHECK (number > 0),
        manifest_sha256 text NOT NULL,
        parser_version text NOT NULL,
        chunker_version text NOT NULL,
        git_commit text,
        restored_from text,
        published_by text NOT NULL,
        published_at timestamptz NOT NULL DEFAULT now(),
        live_at timestamptz,
        replaced_at timestamptz,
        blocked_reason text CHECK (blocked_reason IS NULL OR live_at IS NULL),
        UNIQUE (project_id, scope, number),
        FOREIGN KEY (project_id, scope) REFERENCES corpus_scopes
      );

      ALTER TABLE corpus_scopes ADD FOREIGN KEY (live_version) REFERENCES corpus_versions;

      -- A document version, and the half-open range of corpus versions that hold it.
      CREATE TABLE corpus_members (
        project_id text NOT NULL,
        scope text COLLATE "C" NOT NULL,
        document_id text COLLATE "C" NOT NULL,
        from_number integer NOT NULL,
        until_number integer CHECK (until_number > from_number),
        document_version text NOT NULL,
        generation integer NOT NULL,
        chunks integer NOT NULL,
        PRIMARY KEY (project_id, scope, document_id, from_number),
        FOREIGN KEY (project_id, scope) REFERENCES corpus_scopes
      );
      CREATE UNIQUE INDEX corpus_members_newest ON corpus_members (project_id, scope, document_id)
        WHERE until_number IS NULL;

      -- The source's hash, the encoding and the two versions are those of the latest upload that
      -- gave this content.
      CREATE TABLE document_versions (
        project_id text NOT NULL,
        scope text COLLATE "C" NOT NULL,
        document_id text COLLATE "C" NOT NULL,
        document_version text NOT NULL,
        generation integer NOT NULL,
        source_sha256 text NOT NULL,
        encoding text,
        parser_version text NOT NULL,
        chunker_version text NOT NULL,
        title text NOT NULL,
        url text,
        chunks integer NOT NULL,
        warnings json NOT NULL,
        text text NOT NULL,
        structure json NOT NULL,
        stored_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (project_id, scope, document_id, document_version),
        FOREIGN KEY (project_id, scope) REFERENCES corpus_scopes
      );

      -- Several times quicker than the default, where the server was built with it.
      DO $$ BEGIN
        ALTER TABLE document_versions
          ALTER text SET COMPRESSION lz4, ALTER structure SET COMPRESSION lz4;
      EXCEPTION WHEN feature_not_supported THEN NULL;
      END $$;

      -- Ids whose text has been collected. Backups and the vault may have it, so it can be erased.
      CREATE TABLE collected_documents (
        project_id text NOT NULL,
        scope text COLLATE "C" NOT NULL,
        document_id text COLLATE "C" NOT NULL,
        PRIMARY KEY (project_id, scope, document_id),
        FOREIGN KEY (project_id, scope) REFERENCES corpus_scopes
      );

      -- A list covers every version of its document. A wider one, empty for "open", is pending
      -- until the document version that it came with is live. Meanwhile a reader must pass both.
      CREATE TABLE access_lists (
        project_id text NOT NULL,
        scope text COLLATE "C" NOT NULL,
        document_id text COLLATE "C" NOT NULL,
        groups text[] NOT NULL CHECK (cardinality(groups) > 0),
        pending_groups text[],
        pending_version text CHECK ((pending_version IS NULL) = (pending_groups IS NULL)),
        PRIMARY KEY (project_id, scope, document_id),
        FOREIGN KEY (project_id, scope) REFERENCES corpus_scopes
      );

      -- No foreign key: a restored database may be older than the scope that a tombstone names.
      CREATE TABLE tombstones (
        project_id text NOT NULL,
        scope text COLLATE "C" NOT NULL,
        document_id text COLLATE "C" NOT NULL,
        erasures integer NOT NULL CHECK (erasures > 0),
        erased_by text NOT NULL,
        erased_at timestamptz NOT NULL DEFAULT now(),
        purged_at timestamptz,
        reinstated_at timestamptz,
        PRIMARY KEY (project_id, scope, document_id)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE tombstones, access_lists, collected_documents, document_versions, corpus_members,
        corpus_versions, corpus_scopes
    `);
  }
}
