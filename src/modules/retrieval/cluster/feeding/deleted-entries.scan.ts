import { HOUR } from '../../../../common/durations.js';
import { type Finding, type Scan, ScheduledScan } from '../../../../common/scan.js';
import { ClusterIndexes } from '../cluster-indexes.js';
import { ClusterSettings } from '../cluster.settings.js';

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
    const findings: Finding[] = [];
    for (const index of await this.indexes.all()) {
      const expunged = await this.indexes.expunge(index);
      const detail = `Expunged ${expunged} deleted entries from the search cluster's files.`;
      if (expunged > 0) findings.push({ resource: index.name, outcome: 'pruned', detail });
    }
    return findings;
  }
}
