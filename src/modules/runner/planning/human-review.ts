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

/** Decides whether a task needs human review, and moves it to `needs_human`. */
@Injectable()
export class HumanReview {
  constructor(
    private readonly db: Database,
    private readonly handoffs: Handoffs,
  ) {}

  /**
   * The policy may require review when sources conflict, or when a high-impact scope gives no
   * answer.
   */
  async handoffFor(
    { task, environment }: Run,
    release: Release,
    validated: Validation,
    evidence: Evidence,
  ): Promise<HandoffRequest | undefined> {
    const reasonCode = reasonToReview(task, release, validated);
    if (!reasonCode || (await this.handoffs.wasApproved(environment.reviewedTaskId, reasonCode)))
      return undefined;
    return { kind: 'handoff', reasonCode, evidence: evidence.passages };
  }

  async handOff(run: Run, request: HandoffRequest): Promise<void> {
    const task = { ...(await run.stopStageReports()), completedSteps: run.completedSteps };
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
  // A visitor's task is never handed off, or anyone on the internet could fill the reviewers'
  // inbox.
  if (isVisitor(caller)) return undefined;
  if (validated.conflicting && bundle.onConflict === 'handoff') return 'CONFLICTING_EVIDENCE';
  const highImpact = request.corpusScope.some((scope) => bundle.highImpactScopes.includes(scope));
  return highImpact && validated.claims.length === 0 ? 'NO_EVIDENCE' : undefined;
}
