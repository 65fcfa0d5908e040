import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import type { Validation } from '../../artifacts/index.js';
import { isVisitor } from '../../auth/index.js';
import { type HandoffCause, Handoffs, type ReasonCode } from '../../handoff/index.js';
import type { Release } from '../../policy/index.js';
import type { Evidence } from '../../retrieval/index.js';
import type { Task } from '../../tasks/index.js';
import { RunInterrupted } from '../run-failure.js';
import type { Run } from '../run.js';

export interface HandoffRequest extends HandoffCause {
  kind: 'handoff';
}

/** When a task needs a person, and the move that gives it to one. */
@Injectable()
export class HumanHandover {
  constructor(
    private readonly db: Database,
    private readonly handoffs: Handoffs,
  ) {}

  /** Conflicting evidence, or none in a high-impact scope, where policy wants a person for that. */
  async objectionTo(
    { task, environment }: Run,
    release: Release,
    validated: Validation,
    evidence: Evidence,
  ): Promise<HandoffRequest | undefined> {
    const reasonCode = reasonToReview(task, release, validated);
    if (!reasonCode || (await this.handoffs.wasApproved(environment.reviewedTaskId, reasonCode))) return undefined;
    return { kind: 'handoff', reasonCode, evidence: evidence.passages };
  }

  async handOver(run: Run, request: HandoffRequest): Promise<void> {
    const task = { ...(await run.holdStill()), completedSteps: run.completedSteps };
    const moved = await this.db.transaction((tx) =>
      this.handoffs.open(tx, task, request, { lease: 'live', record: run.record }),
    );
    if (!moved) throw new RunInterrupted('RUN_SUPERSEDED');
  }
}

function reasonToReview(
  { request, caller }: Task,
  { bundle }: Release,
  validated: Validation,
): ReasonCode | undefined {
  // Otherwise anyone on the internet could fill the reviewers' inbox.
  if (isVisitor(caller)) return undefined;
  if (validated.conflicting && bundle.onConflict === 'handoff') return 'CONFLICTING_EVIDENCE';
  const highImpact = request.corpusScope.some((scope) => bundle.highImpactScopes.includes(scope));
  return highImpact && validated.claims.length === 0 ? 'NO_EVIDENCE' : undefined;
}
