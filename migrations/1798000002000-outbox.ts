import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Outbox1798000002000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE outbox (
        id text COLLATE "C" PRIMARY KEY,
        topic text NOT NULL,
        queue text NOT NULL,
        payload jsonb NOT NULL,
        payload_sha256 text NOT NULL,
        traceparent text NOT NULL,
        priority integer NOT NULL,
        available_at timestamptz NOT NULL,
        published_at timestamptz,
        handled_at timestamptz,
        revived_at timestamptz,
        CHECK (handled_at IS NULL OR published_at IS NOT NULL)
      );
      CREATE INDEX outbox_unhandled ON outbox (id) WHERE handled_at IS NULL;

      CREATE TABLE inbox (
        message_id text COLLATE "C",
        consumer text,
        payload_sha256 text NOT NULL,
        PRIMARY KEY (message_id, consumer)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE inbox, outbox`);
  }
}
