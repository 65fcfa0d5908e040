import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AdditiveSearchCluster1800900000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Its one row keeps this database's indexes apart from others in the same cluster.
      CREATE TABLE cluster_installation (id text PRIMARY KEY);
      INSERT INTO cluster_installation VALUES (left(md5(gen_random_uuid()::text), 12));

      -- Every write raises the revision, and every repair the generation too.
      CREATE TABLE cluster_indexes (
        name text PRIMARY KEY,
        dimensions integer,
        last_number integer NOT NULL DEFAULT 0,
        revision integer NOT NULL DEFAULT 0,
        generation integer NOT NULL DEFAULT 0,
        wanted_at timestamptz NOT NULL DEFAULT now()
      );

      -- What each index should hold. A row is a claim until its entries can be searched.
      CREATE TABLE cluster_documents (
        index_name text NOT NULL REFERENCES cluster_indexes ON DELETE CASCADE,
        document_version text NOT NULL,
        number integer NOT NULL,
        checksum integer NOT NULL,
        chunks integer NOT NULL,
        entries integer,
        length integer,
        claimed_until timestamptz,
        PRIMARY KEY (document_version, index_name),
        UNIQUE (number, index_name),
        CHECK ((claimed_until IS NULL) = (entries IS NOT NULL))
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE cluster_documents, cluster_indexes, cluster_installation');
  }
}
