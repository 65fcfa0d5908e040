import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { type Queryable, sql, type Transaction } from '../../../common/database/index.js';
import { newId } from '../../../common/ids.js';
import { AuditLog } from '../../audit/index.js';
import type { PinnedCorpus } from '../../corpus/index.js';
import { Outbox } from '../../outbox/index.js';
import { type Release, RELEASE_DECIDED, type ReleaseDecided } from '../../policy/index.js';
import { type Candidacy, Decision } from '../entities/decision.entity.js';
import { Evaluation } from '../entities/evaluation.entity.js';
import { Conclusion } from '../evaluations/conclusion.js';
import { versionsOf } from './judged-versions.js';
import { pendingStages, reasonsIn, skipRest } from './stages.js';

/** A process that freezes with the lock loses its connection, so it cannot block a rollback. */
const LONGEST_PAUSE_MS = '15000';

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

/** The one writer of decisions. Whoever changes one holds the lock of the release pointers. */
@Injectable()
export class Decisions {
  constructor(
    private readonly conclusion: Conclusion,
    private readonly audit: AuditLog,
    private readonly outbox: Outbox,
  ) {}

  /** Resolves to the database's time. */
  async lock(tx: Transaction): Promise<Date> {
    const { now } = await tx.one<{ now: Date }>(sql`
      WITH locked AS (SELECT FROM release_pointers FOR UPDATE)
      SELECT clock_timestamp() AS now,
        set_config('idle_in_transaction_session_timeout', ${LONGEST_PAUSE_MS}, true)
      FROM locked`);
    return now;
  }

  /** There is at most one. */
  async open(db: Queryable): Promise<Candidacy | null> {
    return (await db.orm.findOneBy(Decision, { decidedAt: IsNull() })) as Candidacy | null;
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
      await this.conclusion.abandon(tx, id, 'DECISION_CLOSED', 'Its decision no longer needs it.');
    }
    const news = { decisionId, releaseId, status, reasons: reasonsIn(stages) };
    const details = { ...news, freezeOverride: errorBudget && terms?.freezeOverride };
    const action = `release.${status}`;
    await this.audit.record(tx, { projectId: null, actor, action, subject: releaseId, details });
    await this.outbox.send(tx, RELEASE_DECIDED, news);
  }
}
