import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Handoff1798000010000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE handoffs (
        id text COLLATE "C" PRIMARY KEY,
        project_id text NOT NULL,
        task_id text COLLATE "C" NOT NULL REFERENCES tasks ON DELETE CASCADE,
        run_id text NOT NULL,
        live boolean NOT NULL,
        state_version integer NOT NULL,
        reason_code text NOT NULL,
        evidence jsonb NOT NULL,
        documents jsonb NOT NULL,
        step integer,
        owner text NOT NULL,
        status text NOT NULL CHECK (status IN ('open', 'decided', 'closed')),
        created_at timestamptz NOT NULL DEFAULT now(),
        expires_at timestamptz NOT NULL,
        escalated_at timestamptz,
        closed_at timestamptz,
        decision text,
        effect_outcome text,
        decided_by text,
        comment text,
        UNIQUE (task_id, state_version),
        CONSTRAINT timed_when_over CHECK ((closed_at IS NULL) = (status = 'open')),
        CONSTRAINT signed_when_decided
          CHECK ((decision IS NOT NULL AND decided_by IS NOT NULL) = (status = 'decided'))
      );
      CREATE INDEX handoffs_by_project ON handoffs (project_id, id);
      CREATE INDEX handoffs_due ON handoffs (expires_at)
        WHERE live AND status = 'open' AND escalated_at IS NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE handoffs');
  }
}
