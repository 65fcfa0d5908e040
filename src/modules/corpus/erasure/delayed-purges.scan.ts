import { Database } from '../../../common/database/index.js';
import { MINUTE } from '../../../common/durations.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { Tombstone } from '../entities/tombstone.entity.js';
import { PurgeConsumer } from './purge.consumer.js';
import { auditResource, erasureNotice } from './tombstones.js';

const BATCH_SIZE = 200;

/** Retries the purges that a legal hold has delayed. */
@ScheduledScan()
export class DelayedPurgesScan implements Scan {
  readonly name = 'delayed-purges';
  readonly everyMs = MINUTE;

  constructor(
    private readonly db: Database,
    private readonly purger: PurgeConsumer,
  ) {}

  async pass(): Promise<Finding[]> {
    // In random order, so that documents which stay held cannot crowd out the others.
    const waiting = await this.db.orm
      .createQueryBuilder(Tombstone, 'tombstone')
      .where('tombstone.purgedAt IS NULL')
      .orderBy('random()')
      .limit(BATCH_SIZE)
      .getMany();
    const findings: Finding[] = [];
    for (const tombstone of waiting) {
      if (!(await this.purger.attempt(erasureNotice(tombstone), { remind: true }))) continue;
      const { resource } = auditResource(tombstone);
      findings.push({ resource, outcome: 'pruned', detail: 'Purged an erased document.' });
    }
    return findings;
  }
}
