import { Injectable } from '@nestjs/common';
import type { Transaction } from '../../common/database/index.js';
import { NOTHING_SPENT, ReleaseRepository } from '../policy/index.js';
import type { Task } from '../tasks/index.js';
import { Approvals, EffectLedger, Journal, withOutcome } from '../tools/index.js';
import type { Handoff } from './entities/handoff.entity.js';

const DECLINED = {
  status: 'refused',
  code: 'DECLINED',
  message: 'A reviewer declined this call and asks for more evidence.',
} as const;

/**
 * Prepares a task's next run by applying a reviewer's decision to its approvals, effect ledger and
 * journal.
 */
@Injectable()
export class Resumption {
  constructor(
    private readonly releases: ReleaseRepository,
    private readonly approvals: Approvals,
    private readonly ledger: EffectLedger,
    private readonly journal: Journal,
  ) {}

  async prepare(tx: Transaction, task: Task, decided: Handoff): Promise<void> {
    const { decision, reasonCode, effectOutcome, step } = decided;
    if (effectOutcome) await this.settleEffects(tx, task, effectOutcome === 'happened');
    if (decision === 'request_more_evidence') await this.reopen(tx, task, decided);
    if (decision === 'approve_recovery' && reasonCode === 'APPROVAL_REQUIRED' && step !== null) {
      await this.approveCall(tx, task, step);
    }
  }

  private async settleEffects(tx: Transaction, task: Task, happened: boolean): Promise<void> {
    const settlement = happened
      ? ({ status: 'succeeded', output: null } as const)
      : ({ status: 'absent' } as const);
    for (const effect of await this.ledger.unknown(tx, task.id)) {
      await this.ledger.settle(tx, task, effect, settlement, 'reviewer');
    }
  }

  private async approveCall(tx: Transaction, task: Task, step: number): Promise<void> {
    const { releaseId, bundle } = await this.releases.load(task.releaseId, tx);
    const callSha256 = (await this.journal.read(tx, task.id))?.steps[step]?.callSha256;
    if (!callSha256) return;
    const subject = { taskId: task.id, step, callSha256, releaseId };
    await this.approvals.grant(tx, subject, bundle.handoff.approvalLifetimeMs);
  }

  /** A person has asked for more work, so the task gets its budget afresh. */
  private reopen(
    tx: Transaction,
    task: Task,
    { step, comment, documents }: Handoff,
  ): Promise<void> {
    return this.journal.amend(tx, task, (entry) => ({
      ...(step === null ? entry : withOutcome(entry, step, DECLINED)),
      report: null,
      spend: NOTHING_SPENT,
      shownDocuments: documents,
      review: { comment },
    }));
  }
}
