import type { Deployment } from '../support/index.js';
import { OpenSearch, type OpenSearchNode } from '../support/opensearch.js';
import { type Faults, killWorkerAt } from './faults.js';
import type { Subsystem } from './subsystem.js';

/** A document has an entry for each chunk and one for itself among words, and one for each vector. */
const EXPECTED_ENTRIES = `
  SELECT i.name AS index, d.document_version, d.entries::int, c.number
  FROM cluster_indexes i CROSS JOIN LATERAL (
    SELECT DISTINCT document_version, chunks + 1 AS entries FROM corpus_members
    WHERE i.dimensions IS NULL AND chunks > 0
    UNION ALL
    SELECT document_version, count(*) FROM chunk_vectors
    WHERE i.name LIKE 'vectors-%-' || space GROUP BY document_version
  ) d LEFT JOIN cluster_documents c ON (c.index_name, c.document_version) = (i.name, d.document_version)`;

/** Real OpenSearch nodes, which serve every search. */
export class SearchCluster implements Subsystem {
  readonly env;
  readonly faults: Faults;

  private constructor(
    private readonly cluster: OpenSearch,
    hasSource: boolean,
  ) {
    const [manager, dataNode] = cluster.nodes;
    const restart = (node: OpenSearchNode) => () => node.kill().then(() => node.start());
    this.env = { FOOTNOTE_SEARCH_URL: cluster.url };
    this.faults = {
      'kill the manager of the cluster': restart(manager),
      'wipe the cluster': () => cluster.wipe(),
      ...(dataNode && { 'kill a data node': restart(dataNode) }),
      ...(hasSource && {
        'kill a worker while it feeds the cluster': killWorkerAt('cluster.before-confirm'),
      }),
    };
  }

  static async start(nodes: 1 | 2, { hasSource }: { hasSource: boolean }) {
    return new SearchCluster(await OpenSearch.start({ nodes }), hasSource);
  }

  /** Every node must hold exactly the entries that Postgres calls for. */
  async check(site: Deployment): Promise<string[]> {
    const rows = await site.sql(EXPECTED_ENTRIES);
    const violations = [];
    for (const [index, expected] of groupByIndex(rows)) {
      for (const node of this.cluster.nodes.keys()) {
        const held = await this.entriesByDocument(index, node).catch(() => new Map());
        const place = `${index} on node ${node}`;
        for (const { document_version: version, number, entries } of expected) {
          const count = held.get(number) ?? 0;
          if (count !== entries)
            violations.push(`${place} has ${count} of the ${entries} entries of ${version}`);
          held.delete(number);
        }
        if (held.size > 0) violations.push(`${place} has entries that Postgres does not`);
      }
    }
    return violations;
  }

  async figures() {
    return { clusterEntries: (await this.cluster.request('GET', '/_count')).count };
  }

  stop(): Promise<void> {
    return this.cluster.stop();
  }

  private async entriesByDocument(index: string, node: number): Promise<Map<number, number>> {
    await this.cluster.request('POST', `/*-${index}/_refresh`);
    const { aggregations } = await this.cluster.request(
      'POST',
      `/*-${index}/_search?preference=_only_nodes:node-${node}`,
      { size: 0, aggs: { documents: { terms: { field: 'document', size: 60_000 } } } },
    );
    return new Map(aggregations.documents.buckets.map(({ key, doc_count }) => [key, doc_count]));
  }
}

function groupByIndex(rows) {
  const names = new Set<string>(rows.map(({ index }) => index));
  return [...names].map((name) => [name, rows.filter(({ index }) => index === name)] as const);
}
