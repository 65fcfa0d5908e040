import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Policy1798000003000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE policy_bundles (
        id text PRIMARY KEY,
        content json NOT NULL
      );

      CREATE TABLE releases (
        id text PRIMARY KEY,
        policy_bundle_id text NOT NULL REFERENCES policy_bundles,
        models jsonb NOT NULL,
        created_by text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        activated_at timestamptz,
        withdrawn_at timestamptz
      );

      CREATE UNIQUE INDEX releases_content ON releases (policy_bundle_id, models)
        WHERE withdrawn_at IS NULL;

      CREATE TABLE release_pointers (
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        active_release_id text NOT NULL REFERENCES releases,
        canary_release_id text REFERENCES releases CHECK (canary_release_id <> active_release_id),
        canary_percent integer NOT NULL DEFAULT 0 CHECK (canary_percent BETWEEN 0 AND 100),
        CHECK ((canary_release_id IS NULL) = (canary_percent = 0))
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE release_pointers, releases, policy_bundles');
  }
}
