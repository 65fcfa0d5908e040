import { ClusterBacklog, ClusterIndexes } from '../../retrieval/index.js';
import { type Gauges, GaugeSource, type Reading, reading } from './gauge-source.js';

const UP_HELP = '1 while this process can reach the search cluster and every shard has a copy.';
const LAG_HELP = 'Chunks whose words or vectors are in Postgres and not yet in the search cluster.';

/** Reports the search cluster's state and its lag across the instance, if there is a cluster. */
@GaugeSource()
export class ClusterGauges implements Gauges {
  constructor(
    private readonly backlog: ClusterBacklog,
    private readonly indexes: ClusterIndexes,
  ) {}

  async read(): Promise<Reading[]> {
    const [isUp, lag] = await Promise.all([this.indexes.areUp(), this.backlog.lag()]);
    if (isUp === null || lag === null) return [];
    return [
      reading('search_cluster_up', UP_HELP, isUp),
      ...Object.entries(lag).map(([kind, chunks]) =>
        reading('search_cluster_lag_chunks', LAG_HELP, chunks, { kind }),
      ),
    ];
  }
}
