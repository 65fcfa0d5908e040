import { MINUTE } from '../../../common/durations.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { CorpusMembers, CorpusPins } from '../../corpus/index.js';
import { ClusterSettings } from '../cluster/cluster.settings.js';
import { Indexer } from './indexer.js';
import { StoredSegments } from './stored-segments.js';

/**
 * A stored segment goes when one of its documents is purged or collected. This indexes the others
 * again, so that the next start need not. That is routine, and makes no finding. It cannot start
 * from the `IndexCache`, whose segment still holds the lost document, masked, and may not be stored.
 */
@ScheduledScan()
export class StoredIndexesScan implements Scan {
  readonly name = 'stored-indexes';
  readonly everyMs = 10 * MINUTE;

  constructor(
    private readonly pins: CorpusPins,
    private readonly members: CorpusMembers,
    private readonly indexer: Indexer,
    private readonly stored: StoredSegments,
    private readonly cluster: ClusterSettings,
  ) {}

  async pass(): Promise<Finding[]> {
    if (this.cluster.isEnabled) return [];
    for (const { projectId, ...corpus } of await this.pins.allLiveVersions()) {
      const members = await this.members.list(projectId, corpus);
      if (!members || (await this.stored.holdAll(projectId, corpus.scope, members))) continue;
      await this.stored.replace(projectId, corpus, await this.indexer.build(projectId, corpus, []));
    }
    return [];
  }
}
