import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AdditiveTaskFeedback1800700000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE tasks ADD feedback jsonb, ADD asked_again boolean NOT NULL DEFAULT false;
      UPDATE tasks SET asked_again = true WHERE id IN (
        SELECT request->>'supersedes' FROM tasks WHERE request->>'supersedes' IS NOT NULL);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE tasks DROP feedback, DROP asked_again');
  }
}
