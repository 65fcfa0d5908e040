import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Not additive: an earlier version would copy visitors' questions into the vault, for good. */
export class Widgets1800600000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE widgets (
        id text COLLATE "C" PRIMARY KEY,
        project_id text NOT NULL REFERENCES projects,
        scopes text[] NOT NULL CHECK (scopes <> '{}'),
        origins text[] NOT NULL,
        limits jsonb NOT NULL,
        token_key bytea NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now()
      );

      CREATE TABLE widget_budgets (
        widget_id text COLLATE "C" PRIMARY KEY REFERENCES widgets ON DELETE CASCADE,
        day date NOT NULL,
        questions integer NOT NULL
      );

      CREATE INDEX tasks_of_visitors ON tasks (id) WHERE caller->>'widgetId' IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX tasks_of_visitors; DROP TABLE widget_budgets, widgets');
  }
}
