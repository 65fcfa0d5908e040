import { ClusterBacklog } from '../../retrieval/index.js';
import { type Gauges, GaugeSource, type Reading, reading } from './gauge-source.js';

const HELP = 'Chunks whose words or vectors are in Postgres and not yet in the search cluster.';

/** Across the instance, and only with a search cluster. Every process reports the same. */
@GaugeSource()
export class ClusterGauges implements Gauges {
  constructor(private readonly backlog: ClusterBacklog) {}

  async read(): Promise<Reading[]> {
    return Object.entries((await this.backlog.lag()) ?? {}).map(([kind, chunks]) =>
      reading('search_cluster_lag_chunks', HELP, chunks, { kind }),
    );
  }
}
