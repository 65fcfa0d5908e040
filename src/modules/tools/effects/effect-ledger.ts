import { Injectable } from '@nestjs/common';
import { type Queryable, sql, type Transaction } from '../../../common/database/index.js';
import { sha256 } from '../../../common/hashing.js';
import type { Task } from '../../tasks/index.js';
import { outcomeOf, type Settlement } from '../call-result.js';
import { Effect } from '../entities/effect.entity.js';
import { withOutcome } from '../journal/journal-entry.js';
import { Journal } from '../journal/journal.js';

type Intent = Pick<Effect, 'token' | 'step' | 'tool' | 'toolVersion' | 'requestSha256'> & {
  timeoutMs: number;
  hasStatusEndpoint: boolean;
};

/**
 * Records calls with side effects. A writer must hold the lock on the task's row, so that the two
 * change together.
 */
@Injectable()
export class EffectLedger {
  constructor(private readonly journal: Journal) {}

  receipts(db: Queryable, taskId: string): Promise<Effect[]> {
    return db.orm.find(Effect, { where: { taskId }, order: { step: 'ASC' } });
  }

  find(db: Queryable, token: string): Promise<Effect | null> {
    return db.orm.findOneBy(Effect, { token });
  }

  unknown(db: Queryable, taskId: string): Promise<Effect[]> {
    return db.orm.findBy(Effect, { taskId, status: 'unknown' });
  }

  hasUnknown(db: Queryable, taskId: string): Promise<boolean> {
    return db.orm.existsBy(Effect, { taskId, status: 'unknown' });
  }

  async recordIntent(tx: Transaction, task: Task, intent: Intent): Promise<void> {
    await tx.run(sql`
      INSERT INTO effects (token, task_id, step, run_id, release_id, tool, tool_version,
        request_sha256, status, started_at, deadline_at, check_at)
      VALUES (${intent.token}, ${task.id}, ${intent.step}, ${task.runId}, ${task.releaseId},
        ${intent.tool}, ${intent.toolVersion}, ${intent.requestSha256}, 'unknown', now(),
        clock_timestamp() + ${intent.timeoutMs} * interval '1 ms',
        CASE WHEN ${intent.hasStatusEndpoint} THEN now() END)
      ON CONFLICT (token) DO UPDATE SET run_id = excluded.run_id, release_id = excluded.release_id,
        status = 'unknown', code = NULL, started_at = excluded.started_at,
        deadline_at = excluded.deadline_at, check_at = excluded.check_at,
        settled_at = NULL, settled_by = NULL`);
  }

  /** Writes what is now known to the ledger and the journal. False if it was settled before. */
  async settle(
    tx: Transaction,
    task: Task,
    { token, step }: Pick<Effect, 'token' | 'step'>,
    settlement: Settlement,
    by: NonNullable<Effect['settledBy']>,
  ): Promise<boolean> {
    const known = settlement.status !== 'unknown';
    const changed = await tx.run(sql`
      UPDATE effects
      SET status = ${settlement.status}, code = ${'code' in settlement ? settlement.code : null},
        output_sha256 = ${'output' in settlement ? sha256(JSON.stringify(settlement.output)) : null},
        settled_at = CASE WHEN ${known} THEN now() END, settled_by = ${known ? by : null}
      WHERE token = ${token} AND status = 'unknown'`);
    if (changed > 0 && known && settlement.status !== 'absent') {
      await this.journal.amend(tx, task, (entry) =>
        withOutcome(entry, step, outcomeOf(settlement)),
      );
    }
    return changed > 0;
  }
}
