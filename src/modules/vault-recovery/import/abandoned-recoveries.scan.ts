import { Database, sql } from '../../../common/database/index.js';
import { HOUR } from '../../../common/durations.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { SYSTEM_ACTOR } from '../../audit/index.js';
import { RecoveriesService } from './recoveries.service.js';

/**
 * Discards recoveries that nobody promoted within a week, because a quarantine holds plain text and
 * may be as large as the vault.
 */
@ScheduledScan()
export class AbandonedRecoveriesScan implements Scan {
  readonly name = 'abandoned-recoveries';
  readonly everyMs = HOUR;

  constructor(
    private readonly db: Database,
    private readonly recoveries: RecoveriesService,
  ) {}

  async pass(): Promise<Finding[]> {
    const abandoned = await this.db.rows<{ id: string }>(sql`
      SELECT id FROM recoveries
      WHERE status IN ('importing', 'quarantined') AND created_at < now() - interval '7 days'`);
    for (const { id } of abandoned) await this.recoveries.discard(SYSTEM_ACTOR, id);
    const detail = 'Discarded a recovery that nobody promoted within a week.';
    return abandoned.map(({ id }) => ({ resource: id, outcome: 'pruned', detail }));
  }
}
