import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../../common/database/index.js';
import { MINUTE } from '../../../../common/durations.js';
import type { Finding } from '../../../../common/scan.js';
import { ClusterClient } from '../client/cluster-client.js';
import { inDocuments } from '../client/number-set.js';
import { addsUpTo, CHECKSUM, countOf, totalsOf } from '../client/totals.js';
import { type ClusterIndex, ClusterIndexes } from '../cluster-indexes.js';
import type { Stamp } from '../entries/index-layout.js';
import { ClusterLedger } from './cluster-ledger.js';
import { finishAll } from './finish-all.js';

/** Well below the 65,535 buckets that an aggregation may have. */
const PAGE_SIZE = 10_000;

/** `entries` is null while the document is being written. */
type Row = Stamp & { entries: number | null };

/**
 * Makes the cluster agree with Postgres. An entry that has no row is deleted, which is how erased
 * and collected documents go. A row whose entries do not add up is deleted, and so written again.
 * It takes no lock, and is safe beside writers and other repairs.
 */
@Injectable()
export class ClusterRepair {
  constructor(
    private readonly db: Database,
    private readonly client: ClusterClient,
    private readonly indexes: ClusterIndexes,
    private readonly ledger: ClusterLedger,
  ) {}

  async pass(): Promise<Finding[]> {
    await this.db.statement((tx) => this.ledger.forgetUnkept(tx));
    const indexes = await this.indexes.all();
    return (await finishAll(indexes.map((index) => this.findingsIn(index)))).flat();
  }

  private async findingsIn({ name, dimensions }: ClusterIndex): Promise<Finding[]> {
    const { damaged, deleted } = await this.repair(await this.indexes.ensure(name, dimensions));
    const findings: Finding[] = [];
    if (damaged > 0) {
      const detail = `The search cluster had lost some of ${damaged} documents, which are being written again.`;
      findings.push({ resource: name, outcome: 'repaired', detail });
    }
    if (deleted > 0) {
      const detail = `Deleted ${deleted} entries that Postgres no longer has from the search cluster.`;
      findings.push({ resource: name, outcome: 'pruned', detail });
    }
    return findings;
  }

  private async repair(index: ClusterIndex): Promise<{ damaged: number; deleted: number }> {
    const [reply] = await this.client.search(index.alias, [
      { size: 0, aggs: { highest: { max: { field: 'document' } } } },
    ]);
    const highest = reply?.aggregations?.highest?.value ?? 0;
    // Later numbers are left alone, since their rows may be made after a page is read.
    const last = await this.db.statement((tx) => this.ledger.skipTo(tx, index.name, highest));
    const counts = { damaged: 0, deleted: 0 };
    for (let gt = 0, lte; gt < last; gt = lte) {
      const rows = await this.db.rows<Row>(sql`
        SELECT number, checksum, entries FROM cluster_documents
        WHERE index_name = ${index.name} AND number > ${gt} AND number <= ${last}
        ORDER BY number LIMIT ${PAGE_SIZE}`);
      lte = rows[PAGE_SIZE - 1]?.number ?? last;
      counts.damaged += await this.forgetDamaged(index, rows);
      counts.deleted += await this.deleteMatching(index, {
        bool: { filter: { range: { document: { gt, lte } } }, must_not: filterOf(rows) },
      });
    }
    return counts;
  }

  private async forgetDamaged({ name, alias }: ClusterIndex, rows: Row[]): Promise<number> {
    const written = rows.flatMap(({ entries, ...stamp }) => (entries ? { ...stamp, entries } : []));
    const query = filterOf(written);
    const [totals] = await this.client.search(alias, [totalsOf(query)]);
    const entries = written.reduce((sum, row) => sum + row.entries, 0);
    const checksum = written.reduce((sum, row) => sum + row.entries * row.checksum, 0);
    if (addsUpTo(totals, { entries, checksum })) return 0;

    const documents = { terms: { field: 'document', size: PAGE_SIZE }, aggs: CHECKSUM };
    const [reply] = await this.client.search(alias, [{ size: 0, query, aggs: { documents } }]);
    const held = new Map(reply?.aggregations?.documents?.buckets?.map((each) => [each.key, each]));
    const damaged = written.filter((row) => {
      const found = held.get(row.number);
      return (
        found?.doc_count !== row.entries || found.checksum.value !== row.entries * row.checksum
      );
    });
    return this.db.transaction((tx) => this.ledger.forgetDamaged(tx, name, damaged));
  }

  /** Counting first keeps a pass that finds nothing from emptying the nodes' caches with a refresh. */
  private async deleteMatching({ alias }: ClusterIndex, query: object): Promise<number> {
    const [found] = await this.client.search(alias, [countOf(query)]);
    if (!found?.hits.total?.value) return 0;
    const { deleted } = await this.client.request<{ deleted: number }>(
      'POST',
      `/${alias}/_delete_by_query`,
      { body: { query }, query: { conflicts: 'proceed', refresh: true }, timeoutMs: 10 * MINUTE },
    );
    return deleted;
  }
}

function filterOf(rows: Stamp[]): object {
  return inDocuments(rows.map(({ number }) => number));
}
