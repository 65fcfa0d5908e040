import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { OutboxMaintenance } from '../../outbox/index.js';
import { ReconciliationSettings } from '../reconciliation.settings.js';

/**
 * Publishing after a commit takes milliseconds, so an unpublished message older than this was
 * missed.
 */
const GRACE_MS = 1000;

/** Publishes outbox rows that never reached Redis, and escalates if that keeps failing. */
@ScheduledScan()
export class UnpublishedMessagesScan implements Scan {
  readonly name = 'unpublished-messages';
  readonly everyMs = 1000;

  constructor(
    private readonly outbox: OutboxMaintenance,
    private readonly settings: ReconciliationSettings,
  ) {}

  async pass(): Promise<Finding[]> {
    const findings: Finding[] = [];
    for await (const batch of this.outbox.unpublishedFor(GRACE_MS)) {
      const published = await this.outbox.publish(batch).then(
        () => true,
        () => false,
      );
      if (!published) return [...findings, ...(await this.oldestStuck())];
      for (const { id, topic } of batch)
        findings.push({
          resource: id,
          outcome: 'repaired',
          detail: `Published a ${topic} message that was missed.`,
        });
    }
    return findings;
  }

  /** Escalates only the oldest stuck message, so that one outage gives one finding. */
  private async oldestStuck(): Promise<Finding[]> {
    const { escalateAfterMs } = this.settings;
    for await (const stuck of this.outbox.unpublishedFor(escalateAfterMs)) {
      const detail = `This message and all after it have waited over ${escalateAfterMs} ms for Redis. They are safe in Postgres.`;
      return stuck.slice(0, 1).map(({ id }) => ({ resource: id, outcome: 'escalated', detail }));
    }
    return [];
  }
}
