import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AdditiveSharedComments1800800000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      'ALTER TABLE handoffs ADD COLUMN comment_shared boolean NOT NULL DEFAULT false',
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE handoffs DROP COLUMN comment_shared');
  }
}
