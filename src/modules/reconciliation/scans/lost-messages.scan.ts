import { RedisConnections } from '../../../common/redis/redis-connections.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { OutboxMaintenance } from '../../outbox/index.js';

const GRACE_MS = 2000;

/**
 * Publishes again the messages that Redis has lost, as after a flush, and those that BullMQ gave up
 * on. A message that is still queued is left alone, however long the backlog.
 */
@ScheduledScan()
export class LostMessagesScan implements Scan {
  readonly name = 'lost-messages';
  readonly everyMs = 2000;

  constructor(
    private readonly outbox: OutboxMaintenance,
    private readonly redis: RedisConnections,
  ) {}

  async pass(): Promise<Finding[]> {
    const findings: Finding[] = [];
    if (!this.redis.isUp) return findings;
    for await (const lost of this.outbox.lostFor(GRACE_MS)) {
      await this.outbox.deliverAgain(lost);
      for (const { id: resource, topic, state } of lost) {
        if (state === 'missing') {
          const detail = `Redis had lost this ${topic} message. It was published again.`;
          findings.push({ resource, outcome: 'repaired', detail });
        } else if (state === 'failed') {
          const detail = `This ${topic} message was altered or keeps failing; the log has the cause. The stored one was published again.`;
          findings.push({ resource, outcome: 'escalated', detail });
        }
      }
    }
    return findings;
  }
}
