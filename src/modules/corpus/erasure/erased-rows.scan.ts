import { DiscoveryService } from '@nestjs/core';
import { Database, sql } from '../../../common/database/index.js';
import { HOUR, MINUTE } from '../../../common/durations.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { UNHANDLED_MESSAGES } from '../../outbox/index.js';
import { MEBIBYTE } from '../../parsing/index.js';
import { RecentUse } from '../extension-points.js';
import { DOCUMENT_ERASED } from '../topics.js';
import {
  waitForOlderSnapshots,
  rewritableTables,
  recycleWal,
  rewrite,
  type Table,
  vacuum,
} from './table-rewrite.js';

/** A rewrite locks its table, for about a second for each 64 MiB. */
const MAX_BYTES_WHEN_BUSY = 64 * MEBIBYTE;
const MAX_BYTES_WHEN_IDLE = 1024 * MEBIBYTE;
const IDLE_MS = 10 * MINUTE;

const DUE = sql`purged_at > coalesce(rewritten_at, '-infinity')`;

/**
 * Rewrites the tables after a purge, since Postgres leaves the bytes of deleted rows in its files.
 * It covers every table, as any module may have held a copy, and changes none of their rows. An
 * erasure counts as rewritten once each table has a new file, even if an operator did the rewrite.
 */
@ScheduledScan()
export class ErasedRowsScan implements Scan {
  readonly name = 'erased-rows';
  readonly everyMs = HOUR;

  constructor(
    private readonly db: Database,
    private readonly discovery: DiscoveryService,
  ) {}

  async pass(): Promise<Finding[]> {
    const due = await this.db.maybe<{ startedAt: string; isNoted: boolean }>(sql`
      SELECT now()::text AS started_at,
        coalesce(max(purged_at) < (SELECT min(noted_at) FROM files_to_rewrite), false) AS is_noted
      FROM tombstones WHERE ${DUE}
      HAVING count(*) > 0
        AND NOT EXISTS (SELECT FROM ${UNHANDLED_MESSAGES} message WHERE topic = ${DOCUMENT_ERASED.name})`);
    if (!due) return [];
    if (!(await waitForOlderSnapshots(this.db))) {
      return databaseFinding(
        'escalated',
        "An open transaction keeps erased text in the tables' files. The next pass tries again.",
      );
    }
    if (!due.isNoted) await this.recordFileNodes(due.startedAt);

    const remaining: string[] = [];
    for (const table of await this.tablesNotRewritten()) {
      if ((await this.mayLock(table)) && (await rewrite(this.db, table))) continue;
      await vacuum(this.db, table);
      remaining.push(table.name);
    }
    await recycleWal(this.db);
    if (remaining.length > 0) {
      return databaseFinding(
        'escalated',
        `Erased text may still be in the files of tables that were too large or too busy to rewrite. At a quiet time, run VACUUM FULL ${remaining.join(', ')}.`,
      );
    }
    await this.db.statement((tx) =>
      tx.run(sql`
        UPDATE tombstones SET rewritten_at = noted.at
        FROM (SELECT min(noted_at) AS at FROM files_to_rewrite) noted
        WHERE ${DUE} AND purged_at <= noted.at`),
    );
    return databaseFinding(
      'pruned',
      'The tables have been rewritten without the rows that erasures deleted.',
    );
  }

  private async recordFileNodes(at: string): Promise<void> {
    const names = (await rewritableTables(this.db)).map(({ name }) => name);
    await this.db.statement((tx) =>
      tx.run(sql`
        WITH dropped AS (DELETE FROM files_to_rewrite WHERE table_name <> ALL(${names}::text[]))
        INSERT INTO files_to_rewrite
        SELECT name, pg_relation_filenode(name::regclass), ${at}::timestamptz FROM unnest(${names}::text[]) name
        ON CONFLICT (table_name) DO UPDATE SET filenode = excluded.filenode, noted_at = excluded.noted_at`),
    );
  }

  private async tablesNotRewritten(): Promise<Table[]> {
    const same = await this.db.rows<{ tableName: string }>(sql`
      SELECT table_name FROM files_to_rewrite WHERE filenode = pg_relation_filenode(to_regclass(table_name))`);
    const names = new Set(same.map(({ tableName }) => tableName));
    return (await rewritableTables(this.db)).filter(({ name }) => names.has(name));
  }

  /**
   * Whether the table may be locked now. A large one waits until no question has been asked for a
   * while.
   */
  private async mayLock({ bytes }: Table): Promise<boolean> {
    if (bytes <= MAX_BYTES_WHEN_BUSY) return true;
    if (bytes > MAX_BYTES_WHEN_IDLE) return false;
    for (const use of RecentUse.find(this.discovery))
      if (await use.wasUsedWithin(IDLE_MS)) return false;
    return true;
  }
}

function databaseFinding(outcome: Finding['outcome'], detail: string): Finding[] {
  return [{ resource: 'database', outcome, detail }];
}
