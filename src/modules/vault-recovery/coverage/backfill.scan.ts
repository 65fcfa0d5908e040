import { Database } from '../../../common/database/index.js';
import { ScanCursors } from '../../../common/scan-cursors.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { BackfillService } from './backfill.service.js';

/**
 * Archives again the reports that a scrub found lost, and those that were in a vault which has been
 * replaced.
 */
@ScheduledScan()
export class BackfillScan implements Scan {
  readonly name = 'vault-backfill';
  readonly everyMs = 3000;

  constructor(
    private readonly db: Database,
    private readonly cursors: ScanCursors,
    private readonly backfill: BackfillService,
  ) {}

  async pass(): Promise<Finding[]> {
    const cursor = await this.cursors.read(this.name);
    const { staged, skipped, nextCursor } = await this.backfill.stepOverLost(cursor);
    if (cursor || nextCursor) {
      await this.db.statement((tx) => this.cursors.write(tx, this.name, nextCursor ?? ''));
    }
    const findings = skipped.map<Finding>(({ taskId, detail }) => ({
      resource: taskId,
      outcome: 'escalated',
      detail: `The vault has lost this report, and backfill cannot replace it. ${detail}`,
    }));
    const detail = `Lost reports staged again: ${staged}.`;
    return staged > 0
      ? [...findings, { resource: 'vault', outcome: 'repaired', detail }]
      : findings;
  }
}
