import { HOUR } from '../../../../common/durations.js';
import { type Finding, type Scan, ScheduledScan } from '../../../../common/scan.js';
import { type ClusterIndex, ClusterIndexes } from '../cluster-indexes.js';
import { ClusterSettings } from '../cluster.settings.js';
import { finishAll } from './finish-all.js';

/** Takes the entries of erased and collected documents out of the search cluster's files. */
@ScheduledScan()
export class DeletedEntriesScan implements Scan {
  readonly name = 'deleted-entries';
  readonly everyMs = HOUR;

  constructor(
    private readonly settings: ClusterSettings,
    private readonly indexes: ClusterIndexes,
  ) {}

  async pass(): Promise<Finding[]> {
    if (!this.settings.isEnabled) return [];
    const indexes = await this.indexes.all();
    return (await finishAll(indexes.map((index) => this.expunge(index)))).flat();
  }

  private async expunge(index: ClusterIndex): Promise<Finding[]> {
    const expunged = await this.indexes.expunge(index);
    const detail = `Expunged ${expunged} deleted entries from the search cluster's files.`;
    return expunged > 0 ? [{ resource: index.name, outcome: 'pruned', detail }] : [];
  }
}
