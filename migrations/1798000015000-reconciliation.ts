import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Reconciliation1798000015000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE findings (
        id text COLLATE "C" PRIMARY KEY,
        scan text NOT NULL,
        resource text NOT NULL,
        outcome text NOT NULL CHECK (outcome IN ('repaired', 'pruned', 'escalated')),
        detail text NOT NULL,
        first_seen_at timestamptz NOT NULL DEFAULT now(),
        last_seen_at timestamptz NOT NULL DEFAULT now(),
        UNIQUE (scan, resource, outcome)
      );

      CREATE TABLE scan_cursors (
        scan text PRIMARY KEY,
        position text NOT NULL
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE scan_cursors, findings`);
  }
}
