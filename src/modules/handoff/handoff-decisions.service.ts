import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../common/database/index.js';
import { Problem } from '../../common/problem.js';
import { AuditLog } from '../audit/index.js';
import type { Principal } from '../auth/index.js';
import { DocumentAccess, ErasureService } from '../corpus/index.js';
import { Outbox } from '../outbox/index.js';
import { type Transition, TaskTransitions } from '../tasks/index.js';
import type { DecisionInput } from './api/handoff.inputs.js';
import type { HandoffView } from './api/handoff.views.js';
import { handoffNotFound, HandoffQueries } from './handoff-queries.service.js';
import type { Decision } from './handoff-rules.js';
import { HANDOFF_DECIDED, handoffEvent } from './handoff-topics.js';
import { Resumption } from './resumption.js';

const TRANSITION_OF: Record<Decision, Transition> = {
  approve_recovery: { kind: 'resume', code: 'RECOVERY_APPROVED' },
  request_more_evidence: { kind: 'resume', code: 'MORE_EVIDENCE_REQUESTED' },
  reject: { kind: 'fail', code: 'REJECTED_BY_REVIEWER', message: 'A reviewer rejected this task.' },
  cancel: { kind: 'cancel' },
};

@Injectable()
export class HandoffDecisions {
  constructor(
    private readonly db: Database,
    private readonly queries: HandoffQueries,
    private readonly transitions: TaskTransitions,
    private readonly access: DocumentAccess,
    private readonly erasures: ErasureService,
    private readonly resumption: Resumption,
    private readonly audit: AuditLog,
    private readonly outbox: Outbox,
  ) {}

  async decide(caller: Principal, handoffId: string, input: DecisionInput): Promise<HandoffView> {
    const { decision, effectOutcome = null } = input;
    const { taskId, projectId } = await this.queries.find(this.db, caller, handoffId);
    await this.db.transaction(async (tx) => {
      const task = await this.transitions.lock(tx, taskId);
      if (!task) throw handoffNotFound();
      await this.access.holdAgainstErasure(tx, projectId);
      const handoff = await this.queries.find(tx, caller, handoffId);
      const view = await this.queries.view(tx, caller, handoff);
      assertDecidable(view, input);

      // A comment on evidence that is already erased is dropped, since no later purge would remove
      // it.
      const erased = await this.erasures.erased(tx, projectId, handoff.documents);
      const comment = erased.length === 0 ? (input.comment ?? null) : null;
      await tx.run(sql`
        UPDATE handoffs SET status = 'decided', closed_at = now(), decision = ${decision},
          effect_outcome = ${effectOutcome}, decided_by = ${caller.subject}, comment = ${comment},
          comment_shared = ${input.shareComment ?? false}
        WHERE id = ${handoffId}`);
      await this.resumption.prepare(tx, task, { ...handoff, decision, effectOutcome, comment });
      await this.transitions.apply(tx, task, TRANSITION_OF[decision]);
      await this.audit.record(tx, {
        projectId,
        actor: caller.subject,
        action: 'handoff.decided',
        resource: handoffId,
        details: { taskId, decision, effectOutcome, callSha256: view.pendingAction?.callSha256 },
      });
      await this.outbox.send(tx, HANDOFF_DECIDED, { ...handoffEvent(handoff), decision });
    });
    return this.queries.get(caller, handoffId);
  }
}

function assertDecidable(handoff: HandoffView, input: DecisionInput): void {
  const { decision, expectedVersion, effectOutcome } = input;
  if (typeof expectedVersion !== 'number') {
    const how = "Send the handoff's ETag as If-Match, or its stateVersion as expectedVersion.";
    throw new Problem(428, 'VERSION_REQUIRED', how);
  }
  if (handoff.status !== 'open' || expectedVersion !== handoff.stateVersion) {
    const now = `The handoff is ${handoff.status}, for version ${handoff.stateVersion} of its task.`;
    throw new Problem(412, 'TASK_VERSION_CONFLICT', `${now} Read it again, and decide afresh.`);
  }
  if (!handoff.allowedDecisions.includes(decision)) {
    const choices = handoff.allowedDecisions.join(', ');
    throw Problem.conflict('DECISION_NOT_ALLOWED', `Here you may decide only: ${choices}.`);
  }
  const settlesEffect = handoff.reasonCode === 'UNKNOWN_EFFECT' && decision === 'approve_recovery';
  if (settlesEffect && !effectOutcome) {
    throw Problem.invalid(
      'Look the call up in the tool, and give effectOutcome: happened or did_not_happen.',
    );
  }
  if (effectOutcome && handoff.reasonCode !== 'UNKNOWN_EFFECT') {
    throw Problem.invalid('This handoff has no unknown effect. Leave effectOutcome out.');
  }
}
