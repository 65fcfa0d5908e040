import { ClusterBacklog } from '../../retrieval/index.js';
import { type Gauges, GaugeSource, type Reading, reading } from './gauge-source.js';

const HELP = 'Chunks whose words or vectors are in Postgres and not yet in the search cluster.';

/**
 * Reports the search cluster's lag across the instance, if there is a cluster. Every process
 * reports the same values.
 */
@GaugeSource()
export class ClusterGauges implements Gauges {
  constructor(private readonly backlog: ClusterBacklog) {}

  async read(): Promise<Reading[]> {
    return Object.entries((await this.backlog.lag()) ?? {}).map(([kind, chunks]) =>
      reading('search_cluster_lag_chunks', HELP, chunks, { kind }),
    );
  }
}
