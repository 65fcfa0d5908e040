import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Sources1800400000002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- A source's access list and its documents are those of the folder "source:ID". Its state and
      -- fingerprints are those of its last publication. The key that seals its secrets is the vault's.
      CREATE TABLE sources (
        id text COLLATE "C" PRIMARY KEY,
        project_id text NOT NULL,
        scope text COLLATE "C" NOT NULL,
        name text NOT NULL,
        kind text NOT NULL,
        url text NOT NULL,
        options jsonb NOT NULL,
        labels jsonb NOT NULL,
        credential_names text[] NOT NULL,
        sealed_credentials bytea CHECK ((sealed_credentials IS NULL) = (credential_names = '{}')),
        sealed_push_secret bytea,
        schedule text NOT NULL,
        paused boolean NOT NULL DEFAULT false,
        next_sync_at timestamptz CHECK (next_sync_at IS NULL OR NOT paused),
        last_success_at timestamptz,
        failures integer NOT NULL DEFAULT 0,
        state json,
        fingerprints json NOT NULL DEFAULT '[]',
        created_at timestamptz NOT NULL DEFAULT now(),
        UNIQUE (project_id, scope, name),
        FOREIGN KEY (project_id, scope) REFERENCES corpus_scopes
      );
      CREATE INDEX sources_due ON sources (next_sync_at);

      -- One job that ends in one corpus version or none. Only the worker whose lease is named may
      -- write. The staging key opens the files that wait to be read, and goes when the job ends.
      CREATE TABLE ingestions (
        id text COLLATE "C" PRIMARY KEY,
        project_id text NOT NULL REFERENCES projects,
        scope text COLLATE "C" NOT NULL,
        source_id text COLLATE "C" REFERENCES sources ON DELETE CASCADE,
        trigger text NOT NULL,
        caller jsonb NOT NULL,
        settings jsonb NOT NULL,
        status text NOT NULL,
        step text,
        done integer NOT NULL DEFAULT 0,
        total integer NOT NULL DEFAULT 0,
        attempts integer NOT NULL DEFAULT 0,
        lease uuid CHECK ((lease IS NOT NULL) = (status = 'running')),
        lease_expires_at timestamptz,
        staging_key bytea,
        staged_bytes bigint NOT NULL DEFAULT 0,
        listing json,
        counts jsonb,
        corpus_version text,
        previous_version text,
        git_commit text,
        error jsonb,
        created_at timestamptz NOT NULL DEFAULT now(),
        finished_at timestamptz CHECK ((finished_at IS NULL) = (status IN ('open', 'queued', 'running'))),
        CHECK ((staging_key IS NULL) = (finished_at IS NOT NULL))
      );
      CREATE INDEX ingestions_by_scope ON ingestions (project_id, scope, id);
      CREATE INDEX ingestions_by_source ON ingestions (source_id, id);
      CREATE UNIQUE INDEX ingestions_one_sync ON ingestions (source_id, status)
        WHERE status IN ('queued', 'running');

      -- "file" is null for a path that could not be listed. "read_as" is a hash of the content and
      -- the settings that gave the document version, or the refusal.
      CREATE TABLE ingestion_files (
        ingestion_id text COLLATE "C" NOT NULL REFERENCES ingestions ON DELETE CASCADE,
        document_id text COLLATE "C" NOT NULL,
        status text NOT NULL,
        file jsonb,
        sealed_content bytea,
        read_as text,
        document_version text,
        code text,
        message text,
        warnings jsonb NOT NULL DEFAULT '[]',
        access_changed boolean NOT NULL DEFAULT false,
        PRIMARY KEY (ingestion_id, document_id)
      );
      ALTER TABLE ingestion_files ALTER sealed_content SET STORAGE EXTERNAL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE ingestion_files, ingestions, sources');
  }
}
