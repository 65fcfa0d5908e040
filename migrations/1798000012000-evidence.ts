import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Evidence1798000012000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE signing_keys (
        key_id text PRIMARY KEY,
        public_key text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        retired_at timestamptz,
        revoked_at timestamptz,
        CONSTRAINT retired_before_revoked CHECK (revoked_at IS NULL OR retired_at IS NOT NULL)
      );
      CREATE UNIQUE INDEX one_current_signing_key ON signing_keys ((true)) WHERE retired_at IS NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE signing_keys`);
  }
}
