import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AuditAndAuth1798000001000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE audit_log (
        id text COLLATE "C" PRIMARY KEY,
        project_id text,
        actor text NOT NULL,
        action text NOT NULL,
        resource text NOT NULL,
        details jsonb NOT NULL,
        recorded_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX audit_log_by_resource ON audit_log USING hash (resource);

      CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN RAISE EXCEPTION '% is append-only', TG_TABLE_NAME; END $$;
      CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_log
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

      CREATE TABLE projects (
        id text PRIMARY KEY,
        created_at timestamptz NOT NULL DEFAULT now()
      );
      INSERT INTO projects (id) VALUES ('default');

      CREATE TABLE api_keys (
        id text COLLATE "C" PRIMARY KEY,
        key_sha256 text NOT NULL UNIQUE,
        project_id text NOT NULL REFERENCES projects,
        subject text NOT NULL,
        roles text[] NOT NULL,
        groups text[] NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        revoked_at timestamptz
      );

      CREATE TABLE tickets (
        token_sha256 text PRIMARY KEY,
        resource text NOT NULL,
        principal jsonb NOT NULL,
        expires_at timestamptz NOT NULL
      );
      CREATE INDEX tickets_by_expiry ON tickets (expires_at);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      `DROP TABLE tickets, api_keys, projects, audit_log; DROP FUNCTION refuse_change`,
    );
  }
}
