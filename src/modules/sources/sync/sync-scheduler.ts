import { Injectable } from '@nestjs/common';
import { type Transaction, sql } from '../../../common/database/index.js';
import { Outbox } from '../../outbox/index.js';
import type { IngestionResult } from '../ingestions/ingestion-rows.js';
import { LeaseLost } from '../ingestions/ingestion-run.js';
import { waitMs } from '../schedule.js';
import { lockSource, timeAfter } from '../source-rows.js';
import { SOURCE_FAILED } from '../topics.js';

/** Sets the time of a source's next sync when one ends, and announces a sync that went wrong. */
@Injectable()
export class SyncScheduler {
  constructor(private readonly outbox: Outbox) {}

  /** A sync that waits for a curator is not tried again early, since it would only wait again. */
  async afterSync(tx: Transaction, sourceId: string, ingestionId: string, result: IngestionResult) {
    const source = await lockSource(tx, sourceId);
    if (!source) throw new LeaseLost();
    const { projectId, scope, schedule, paused } = source;
    const failures = result.status === 'failed' ? source.failures + 1 : 0;
    await tx.run(sql`
      UPDATE sources SET failures = ${failures},
        next_sync_at = ${timeAfter(sql`now()`, paused ? null : waitMs(schedule, failures))}
      WHERE id = ${sourceId}`);
    if (!result.error) return;
    const { code } = result.error;
    await this.outbox.send(tx, SOURCE_FAILED, { projectId, scope, sourceId, ingestionId, code });
  }
}
