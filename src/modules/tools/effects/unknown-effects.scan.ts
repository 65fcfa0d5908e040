import { Database, sql } from '../../../common/database/index.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { WorkSettings } from '../../../common/work.settings.js';
import { AuditLog, SYSTEM_ACTOR } from '../../audit/index.js';
import { findTool, ReleaseRepository } from '../../policy/index.js';
import { TASK_PROGRESS, TaskTransitions } from '../../tasks/index.js';
import type { Settlement } from '../call-result.js';
import type { Effect } from '../entities/effect.entity.js';
import { HttpTools } from '../http/http-tools.js';
import { Journal } from '../journal/journal.js';
import { EffectLedger } from './effect-ledger.js';

const BATCH = 50;

type DueEffect = Pick<Effect, 'token' | 'taskId' | 'step' | 'runId' | 'releaseId' | 'tool'> & {
  pastDeadline: boolean;
};

/** Asks tools what became of calls that gave no answer, and lets their tasks go on. */
@ScheduledScan()
export class UnknownEffectsScan implements Scan {
  readonly name = 'unknown-effects';
  readonly everyMs: number;

  constructor(
    private readonly db: Database,
    private readonly releases: ReleaseRepository,
    private readonly transitions: TaskTransitions,
    private readonly ledger: EffectLedger,
    private readonly journal: Journal,
    private readonly http: HttpTools,
    private readonly audit: AuditLog,
    settings: WorkSettings,
  ) {
    this.everyMs = Math.min(settings.leaseMs, 5000);
  }

  async pass(): Promise<Finding[]> {
    const due = await this.takeDue();
    const findings = await Promise.all(
      due.map(async (effect) => this.settle(effect, await this.ask(effect))),
    );
    return findings.flat();
  }

  /** The wait grows with the effect's age, up to an hour. After a week, only a person settles it. */
  private takeDue(): Promise<DueEffect[]> {
    return this.db.statement((tx) =>
      tx.rows(sql`
        UPDATE effects SET check_at = CASE WHEN started_at > now() - interval '7 days'
          THEN now() + least((now() - started_at) / 10, interval '1 hour') END
        WHERE token IN (
          SELECT token FROM effects e JOIN ${TASK_PROGRESS} t ON t.id = e.task_id
          WHERE e.status = 'unknown' AND check_at <= now() AND t.lease_expires_at IS NULL
          ORDER BY check_at LIMIT ${BATCH} FOR UPDATE OF e SKIP LOCKED)
        RETURNING token, task_id, step, run_id, release_id, tool, deadline_at < now() AS past_deadline`),
    );
  }

  private async ask(effect: DueEffect): Promise<Settlement | null> {
    const tool = findTool((await this.releases.load(effect.releaseId)).bundle, effect.tool);
    const step = (await this.journal.read(this.db, effect.taskId))?.steps[effect.step];
    if (!tool?.url || !step) return null;
    const reported = await this.http.askStatus(tool, effect.token, step.call.input);
    // Until its deadline, a call that has not arrived may still be on its way.
    const premature = reported.status === 'absent' && !effect.pastDeadline;
    return premature || reported.status === 'unknown' ? null : reported;
  }

  private async settle(effect: DueEffect, settlement: Settlement | null): Promise<Finding[]> {
    if (!settlement) return [];
    return this.db.transaction(async (tx) => {
      const task = await this.transitions.lock(tx, effect.taskId);
      // If a later run has made the call again, the answer was about the earlier one.
      if (!task || (await this.ledger.find(tx, effect.token))?.runId !== effect.runId) return [];
      if (!(await this.ledger.settle(tx, task, effect, settlement, 'status-endpoint'))) return [];
      await this.audit.record(tx, {
        projectId: task.projectId,
        actor: SYSTEM_ACTOR,
        action: 'effect.settled',
        resource: task.id,
        details: { token: effect.token, status: settlement.status },
      });
      if (task.status === 'needs_human') {
        const resume = { kind: 'resume', code: 'EFFECT_SETTLED' } as const;
        await this.transitions.apply(tx, task, task.cancelRequested ? { kind: 'cancel' } : resume);
      }
      const detail = `The tool ${effect.tool} reports the call ${effect.token} as ${settlement.status}.`;
      return [{ resource: task.id, outcome: 'repaired', detail }];
    });
  }
}
