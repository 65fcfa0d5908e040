import type { MigrationInterface, QueryRunner } from 'typeorm';

export class EmbeddingLeases1801000000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE embedding_leases (
        project_id text NOT NULL,
        space text NOT NULL,
        key text NOT NULL,
        token uuid NOT NULL,
        expires_at timestamptz NOT NULL,
        PRIMARY KEY (project_id, space, key)
      );
      CREATE INDEX embedding_leases_by_token ON embedding_leases (token);
      ALTER TABLE embedded_scopes DROP leased_until;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE embedding_leases;
      ALTER TABLE embedded_scopes ADD leased_until timestamptz NOT NULL DEFAULT '-infinity';
    `);
  }
}
