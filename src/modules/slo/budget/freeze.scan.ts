import { Database, sql } from '../../../common/database/index.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { AuditLog, SYSTEM_ACTOR } from '../../audit/index.js';
import { lockProgress } from '../progress.js';
import { ErrorBudgetsService } from './error-budgets.service.js';

/** Audits the start and end of each freeze, with its figures. The gate reads the budget itself. */
@ScheduledScan()
export class FreezeScan implements Scan {
  readonly name = 'slo-freeze';
  readonly everyMs = 15_000;

  constructor(
    private readonly db: Database,
    private readonly budgets: ErrorBudgetsService,
    private readonly audit: AuditLog,
  ) {}

  async pass(): Promise<Finding[]> {
    await this.db.transaction(async (tx) => {
      const recorded = await lockProgress(tx);
      const { frozen, reasons, ruleVersion, windowStart, windowEnd, actionable } =
        await this.budgets.current(tx);
      if (frozen === recorded.frozen) return;
      await tx.run(sql`UPDATE slo_progress SET frozen = ${frozen}`);
      await this.audit.record(tx, {
        projectId: null,
        actor: SYSTEM_ACTOR,
        action: frozen ? 'slo.freeze_began' : 'slo.freeze_ended',
        resource: `slo-rule-${ruleVersion}`,
        details: { reasons, ruleVersion, windowStart, windowEnd, actionable },
      });
    });
    return [];
  }
}
