import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { Database, type Queryable, type Transaction } from '../../../common/database/index.js';
import { newId } from '../../../common/ids.js';
import { AuditLog } from '../../audit/index.js';
import type { PinnedCorpus } from '../../corpus/index.js';
import { Outbox } from '../../outbox/index.js';
import {
  type Release,
  RELEASE_DECIDED,
  type ReleaseDecided,
  ReleaseSwitch,
} from '../../policy/index.js';
import { type CandidateDecision, Decision } from '../entities/decision.entity.js';
import { Evaluation } from '../entities/evaluation.entity.js';
import { EvaluationFinisher } from '../evaluations/evaluation-finisher.js';
import { versionsOf } from './judged-versions.js';
import { pendingStages, reasonsIn, skipRest } from './stages.js';

export function newDecision(
  release: Release,
  corpora: PinnedCorpus[],
  requestedBy: string,
  now: Date,
): Decision {
  return {
    id: newId('decision'),
    releaseId: release.releaseId,
    baselineReleaseId: null,
    status: 'evaluating',
    terms: null,
    versions: versionsOf(release, corpora),
    stages: pendingStages(),
    comparisons: [],
    errorBudget: null,
    requestedBy,
    createdAt: now,
    servingSince: null,
    decidedAt: null,
  };
}

/** Stores and closes release decisions, and is their only writer. */
@Injectable()
export class DecisionStore {
  constructor(
    private readonly db: Database,
    private readonly pointers: ReleaseSwitch,
    private readonly finisher: EvaluationFinisher,
    private readonly audit: AuditLog,
    private readonly outbox: Outbox,
  ) {}

  /**
   * Runs `work` under the lock that every change to a decision or a release pointer needs. `now` is
   * the database's time.
   */
  underLock<T>(work: (tx: Transaction, now: Date) => Promise<T>): Promise<T> {
    return this.db.transaction(async (tx) => work(tx, await this.pointers.lock(tx)));
  }

  /** Finds the undecided decision. There is at most one. */
  async findOpen(db: Queryable): Promise<CandidateDecision | null> {
    return (await db.orm.findOneBy(Decision, { decidedAt: IsNull() })) as CandidateDecision | null;
  }

  async save(tx: Transaction, decision: Decision): Promise<void> {
    await tx.orm.save(Decision, decision);
  }

  async close(
    tx: Transaction,
    decision: Decision,
    { status, actor, now }: { status: ReleaseDecided['status']; actor: string; now: Date },
  ): Promise<void> {
    const { id: decisionId, releaseId, terms, errorBudget } = decision;
    const stages = skipRest(decision.stages, 'Not reached.');
    await this.save(tx, { ...decision, status, stages, decidedAt: now });
    for (const { id } of await tx.orm.findBy(Evaluation, { decisionId, finishedAt: IsNull() })) {
      await this.finisher.abandon(tx, id, 'DECISION_CLOSED', 'Its decision no longer needs it.');
    }
    const event = { decisionId, releaseId, status, reasons: reasonsIn(stages) };
    const details = { ...event, freezeOverride: errorBudget && terms?.freezeOverride };
    const action = `release.${status}`;
    await this.audit.record(tx, { projectId: null, actor, action, resource: releaseId, details });
    await this.outbox.send(tx, RELEASE_DECIDED, event);
  }
}
