import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Recovery1798000016000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- No foreign key to tasks: an exclusion still explains a task that clean-up has removed.
      CREATE TABLE vault_exclusions (
        task_id text COLLATE "C" PRIMARY KEY,
        project_id text NOT NULL,
        reason text NOT NULL,
        approver text NOT NULL,
        expires_at timestamptz NOT NULL,
        created_by text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now()
      );

      CREATE TABLE recoveries (
        id text COLLATE "C" PRIMARY KEY,
        mode text NOT NULL CHECK (mode IN ('collection', 'relink')),
        project_id text,
        task_id text,
        status text NOT NULL DEFAULT 'importing'
          CHECK (status IN ('importing', 'quarantined', 'promoted', 'discarded')),
        position jsonb,
        damaged_objects text[] NOT NULL DEFAULT '{}',
        preview jsonb CHECK (preview IS NOT NULL OR status IN ('importing', 'discarded')),
        created_by text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        promoted_by text,
        promoted_at timestamptz CHECK ((promoted_at IS NOT NULL) = (status = 'promoted'))
      );

      -- No foreign key to projects: the vault may know some that this database does not.
      CREATE TABLE recovery_items (
        recovery_id text COLLATE "C" REFERENCES recoveries,
        artifact_id text COLLATE "C",
        project_id text NOT NULL,
        task_id text COLLATE "C" NOT NULL,
        sha256 text COLLATE "C" NOT NULL,
        manifest jsonb NOT NULL,
        outcome text NOT NULL CHECK (outcome IN
          ('task_missing', 'report_missing', 'conflict', 'present', 'withdrawn', 'damaged')),
        report bytea,
        collected boolean NOT NULL DEFAULT false,
        PRIMARY KEY (recovery_id, artifact_id)
      );
      CREATE UNIQUE INDEX recovery_items_collected ON recovery_items (project_id, artifact_id)
        WHERE collected;

      -- The texts that a recovery's reports quote. They are part of no corpus.
      CREATE TABLE recovery_sources (
        recovery_id text COLLATE "C" REFERENCES recoveries,
        project_id text,
        sha256 text,
        text bytea NOT NULL,
        PRIMARY KEY (recovery_id, project_id, sha256)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE recovery_sources, recovery_items, recoveries, vault_exclusions');
  }
}
