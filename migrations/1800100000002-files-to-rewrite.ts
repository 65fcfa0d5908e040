import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AdditiveFilesToRewrite1800100000002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The file that each table had after a purge. It may hold erased text until the table has another.
      CREATE TABLE files_to_rewrite (
        table_name text PRIMARY KEY,
        filenode oid NOT NULL,
        noted_at timestamptz NOT NULL
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE files_to_rewrite');
  }
}
