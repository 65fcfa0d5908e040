import { type Finding, type Scan, ScheduledScan } from '../../../../common/scan.js';
import { ClusterIndexes } from '../cluster-indexes.js';
import { ClusterSettings } from '../cluster.settings.js';
import { vectorIndexOf, WORDS_INDEX } from '../entries/index-layout.js';
import { ClusterBacklog } from './cluster-backlog.js';
import { ClusterFeeder } from './cluster-feeder.js';
import { ClusterRepair } from './cluster-repair.js';

/** Compares the search cluster with Postgres, and has whatever it lacks written. */
@ScheduledScan()
export class SearchClusterScan implements Scan {
  readonly name = 'search-cluster';
  readonly everyMs = 30_000;

  constructor(
    private readonly settings: ClusterSettings,
    private readonly indexes: ClusterIndexes,
    private readonly backlog: ClusterBacklog,
    private readonly repair: ClusterRepair,
    private readonly feeder: ClusterFeeder,
  ) {}

  async pass(): Promise<Finding[]> {
    if (!this.settings.isEnabled) return [];
    const spaces = await this.backlog.wantedSpaces();
    const dropped = await this.indexes.dropUnwanted([WORDS_INDEX, ...spaces.map(vectorIndexOf)]);
    const findings = await this.repair.pass().finally(() => this.feeder.wake('partial-vectors'));
    const detail = 'Dropped an index that is no longer used from the search cluster.';
    return [
      ...findings,
      ...dropped.map((resource): Finding => ({ resource, outcome: 'pruned', detail })),
    ];
  }
}
