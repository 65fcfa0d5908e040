import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Webhooks1798000011000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE webhooks (
        id text COLLATE "C" PRIMARY KEY,
        project_id text NOT NULL REFERENCES projects,
        url text NOT NULL,
        event_types text[] NOT NULL,
        sealed_secret bytea NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        disabled_at timestamptz
      );

      CREATE TABLE webhook_deliveries (
        id text COLLATE "C" PRIMARY KEY,
        webhook_id text COLLATE "C" NOT NULL REFERENCES webhooks ON DELETE CASCADE,
        event_id text COLLATE "C" NOT NULL,
        payload json NOT NULL,
        redelivery_of text,
        status text NOT NULL DEFAULT 'pending' CHECK (status IN ('pending', 'delivered', 'failed')),
        attempts integer NOT NULL DEFAULT 0,
        response_status integer,
        error text,
        created_at timestamptz NOT NULL DEFAULT now(),
        last_attempt_at timestamptz,
        next_attempt_at timestamptz DEFAULT now(),
        CONSTRAINT due_while_pending CHECK ((next_attempt_at IS NOT NULL) = (status = 'pending'))
      );
      CREATE INDEX webhook_deliveries_by_webhook ON webhook_deliveries (webhook_id, id);
      CREATE UNIQUE INDEX one_first_delivery ON webhook_deliveries (event_id, webhook_id)
        WHERE redelivery_of IS NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE webhook_deliveries, webhooks`);
  }
}
