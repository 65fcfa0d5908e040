import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { OutboxMaintenance } from '../../outbox/index.js';
import { ReconciliationSettings } from '../reconciliation.settings.js';

/**
 * Deletes handled messages from the outbox, the inbox and the queues once their retention is over.
 */
@ScheduledScan()
export class OldMessagesScan implements Scan {
  readonly name = 'old-messages';
  readonly everyMs = 10_000;

  constructor(
    private readonly outbox: OutboxMaintenance,
    private readonly settings: ReconciliationSettings,
  ) {}

  async pass(): Promise<Finding[]> {
    return Object.entries(await this.outbox.prune(this.settings.keepMessagesMs))
      .filter(([, count]) => count > 0)
      .map(([resource, count]) => ({
        resource,
        outcome: 'pruned',
        detail: `Removed ${count} handled messages.`,
      }));
  }
}
