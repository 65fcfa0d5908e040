import { Database, sql } from '../../common/database/index.js';
import { type Finding, type Scan, ScheduledScan } from '../../common/scan.js';
import { Outbox } from '../outbox/index.js';
import type { Handoff } from './entities/handoff.entity.js';
import { HANDOFF_OVERDUE, handoffEvent } from './handoff-topics.js';

const BATCH = 100;

/** Escalates each overdue handoff once. It never makes the decision. */
@ScheduledScan()
export class OverdueHandoffsScan implements Scan {
  readonly name = 'overdue-handoffs';
  readonly everyMs = 30_000;

  constructor(
    private readonly db: Database,
    private readonly outbox: Outbox,
  ) {}

  pass(): Promise<Finding[]> {
    return this.db.transaction(async (tx) => {
      const overdue = await tx.rows<Handoff>(sql`
        UPDATE handoffs SET escalated_at = now()
        WHERE id IN (
          SELECT id FROM handoffs
          WHERE live AND status = 'open' AND escalated_at IS NULL AND expires_at <= now()
          ORDER BY expires_at LIMIT ${BATCH} FOR UPDATE SKIP LOCKED)
        RETURNING id, project_id, task_id, reason_code, owner, decision`);
      for (const handoff of overdue)
        await this.outbox.send(tx, HANDOFF_OVERDUE, handoffEvent(handoff));
      return overdue.map(({ id, taskId, owner }) => ({
        resource: id,
        outcome: 'escalated',
        detail: `The task ${taskId} has waited past its deadline for a decision by ${owner}.`,
      }));
    });
  }
}
