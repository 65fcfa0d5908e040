import type { MigrationInterface, QueryRunner } from 'typeorm';

/**
 * With lz4, a report or a trace is compressed in less time than its saved bytes take to write. They
 * stay in their rows (MAIN), so a read needs no second lookup. A server built without lz4 keeps the
 * old settings, since pglz is too slow for this. Existing rows are not rewritten.
 */
export class AdditiveCompressedReports1801100000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DO $$ BEGIN
        ALTER TABLE artifacts RESET (toast_tuple_target),
          ALTER bytes SET COMPRESSION lz4, ALTER bytes SET STORAGE MAIN;
        ALTER TABLE runs RESET (toast_tuple_target),
          ALTER trace SET COMPRESSION lz4, ALTER trace SET STORAGE MAIN,
          ALTER shown_documents SET COMPRESSION lz4, ALTER shown_documents SET STORAGE MAIN;
        ALTER TABLE vault_receipts RESET (toast_tuple_target),
          ALTER staged_report SET COMPRESSION lz4, ALTER staged_report SET STORAGE MAIN,
          ALTER provenance SET COMPRESSION lz4, ALTER provenance SET STORAGE MAIN;
      EXCEPTION WHEN feature_not_supported THEN NULL;
      END $$;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE artifacts SET (toast_tuple_target = 8160),
        ALTER bytes SET COMPRESSION default, ALTER bytes SET STORAGE EXTENDED;
      ALTER TABLE runs SET (toast_tuple_target = 8160),
        ALTER trace SET COMPRESSION default, ALTER trace SET STORAGE EXTENDED,
        ALTER shown_documents SET COMPRESSION default, ALTER shown_documents SET STORAGE EXTENDED;
      ALTER TABLE vault_receipts SET (toast_tuple_target = 8160),
        ALTER staged_report SET COMPRESSION default, ALTER staged_report SET STORAGE EXTENDED,
        ALTER provenance SET COMPRESSION default, ALTER provenance SET STORAGE EXTENDED;
    `);
  }
}
