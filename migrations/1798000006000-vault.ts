import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Vault1798000006000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- reconciled_copy is the copy of this database that last took in the vault's tombstones: a
      -- restore is another. publisher is the process whose turn it is to archive.
      CREATE TABLE vault_binding (
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        database_id uuid NOT NULL DEFAULT gen_random_uuid(),
        vault_id text NOT NULL,
        replaces text[] NOT NULL,
        key_id text NOT NULL,
        reconciled_copy text,
        publisher text,
        publisher_fault text,
        publisher_fault_at timestamptz,
        publishing_until timestamptz NOT NULL DEFAULT '-infinity'
      );

      -- A staged report lives here for a moment, which compressing it would not repay. Each
      -- leaves a large dead row behind, so the table is vacuumed early.
      CREATE TABLE vault_receipts (
        task_id text COLLATE "C" PRIMARY KEY,
        project_id text NOT NULL,
        sha256 text NOT NULL,
        status text NOT NULL
          CHECK (status IN ('staged', 'archived', 'refused', 'lost', 'withdrawn')),
        provenance jsonb CHECK ((provenance IS NULL) = (status = 'refused')),
        refusal json CHECK ((refusal IS NULL) <> (status = 'refused')),
        staged_report bytea CHECK (staged_report IS NOT NULL OR status <> 'staged'),
        staged_at timestamptz NOT NULL DEFAULT now(),
        batch text CHECK (batch IS NOT NULL OR status <> 'archived'),
        manifest_sha256 text,
        archived_at timestamptz,
        verified_at timestamptz,
        purged_at timestamptz
      ) WITH (toast_tuple_target = 8160, autovacuum_vacuum_scale_factor = 0.02);
      CREATE INDEX vault_receipts_unsettled ON vault_receipts (status, task_id)
        WHERE status IN ('staged', 'lost', 'withdrawn');
      CREATE INDEX vault_receipts_uncopied ON vault_receipts (task_id)
        WHERE status = 'withdrawn' AND batch IS NULL AND purged_at IS NULL;
      CREATE INDEX vault_receipts_by_verification ON vault_receipts (verified_at)
        WHERE status = 'archived';

      CREATE TABLE vault_sources (
        project_id text NOT NULL,
        sha256 text NOT NULL,
        staged_text bytea,
        PRIMARY KEY (project_id, sha256)
      );
      ALTER TABLE vault_sources ALTER staged_text SET STORAGE EXTERNAL;

      -- No foreign keys: the vault may know projects and tasks that a restored database does not.
      CREATE TABLE vault_notices (
        id text COLLATE "C" NOT NULL,
        kind text NOT NULL CHECK (kind IN ('holds', 'releases', 'tombstones', 'reinstatements')),
        project_id text NOT NULL,
        task_id text COLLATE "C",
        scope text COLLATE "C",
        document_id text COLLATE "C",
        erasures integer,
        reason text,
        actor text NOT NULL,
        at timestamptz NOT NULL,
        written_at timestamptz,
        PRIMARY KEY (id, kind)
      );
      CREATE INDEX vault_notices_by_task ON vault_notices (task_id) WHERE task_id IS NOT NULL;
      CREATE INDEX vault_notices_by_project ON vault_notices (project_id, kind);

      -- When a project is next searched for content to delete. Each request has an id, so that a
      -- purge in progress cannot answer a later one.
      CREATE TABLE vault_purges (
        project_id text PRIMARY KEY,
        request uuid NOT NULL DEFAULT gen_random_uuid(),
        due_at timestamptz NOT NULL DEFAULT now()
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'DROP TABLE vault_purges, vault_notices, vault_sources, vault_receipts, vault_binding',
    );
  }
}
