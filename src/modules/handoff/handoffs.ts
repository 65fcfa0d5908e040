import { Injectable } from '@nestjs/common';
import { Database, sql, type Transaction } from '../../common/database/index.js';
import { newId } from '../../common/ids.js';
import { distinctDocuments } from '../artifacts/index.js';
import { cite, type Span, type StoredDocument } from '../corpus/index.js';
import { Outbox } from '../outbox/index.js';
import { ReleaseRepository } from '../policy/index.js';
import { type TransitionOptions, type Task, TaskTransitions } from '../tasks/index.js';
import { Journal } from '../tools/index.js';
import { type EvidenceRef, Handoff } from './entities/handoff.entity.js';
import type { ReasonCode } from './handoff-rules.js';
import { HANDOFF_OPENED, handoffEvent } from './handoff-topics.js';

export interface HandoffCause {
  reasonCode: ReasonCode;
  evidence?: readonly { document: StoredDocument; span: Span }[];
}

type DecisionRecord = Pick<
  Handoff,
  | 'runId'
  | 'stateVersion'
  | 'reasonCode'
  | 'status'
  | 'decision'
  | 'effectOutcome'
  | 'decidedBy'
  | 'createdAt'
  | 'closedAt'
> & { handoffId: string };

@Injectable()
export class Handoffs {
  constructor(
    private readonly db: Database,
    private readonly transitions: TaskTransitions,
    private readonly releases: ReleaseRepository,
    private readonly journal: Journal,
    private readonly outbox: Outbox,
  ) {}

  /**
   * Moves the task to `needs_human` and opens its handoff. Resolves to undefined if another writer
   * changed the task first.
   */
  async open(
    tx: Transaction,
    task: Task,
    { reasonCode, evidence = [] }: HandoffCause,
    options: TransitionOptions,
  ): Promise<Task | undefined> {
    const transition = { kind: 'wait', code: reasonCode } as const;
    const waiting = await this.transitions.apply(tx, task, transition, options);
    if (!waiting) return undefined;

    const { owner, dueAfterMs } = (await this.releases.load(task.releaseId, tx)).bundle.handoff;
    const entry = await this.journal.read(tx, task.id);
    const refs = evidence.map(({ document, span }) => refTo(document, span));
    const documents = distinctDocuments([
      ...(entry?.shownDocuments ?? []),
      ...(options.record?.shownDocuments ?? []),
    ]);
    const aboutCall = reasonCode === 'APPROVAL_REQUIRED' || reasonCode === 'UNKNOWN_EFFECT';
    const step = aboutCall && entry ? entry.steps.length - 1 : null;
    const { projectId, id: taskId, runId, version } = waiting;
    const live = task.purpose === 'live';
    const id = newId('handoff');
    await tx.run(sql`
      INSERT INTO handoffs (id, project_id, task_id, run_id, live, state_version, reason_code,
        evidence, documents, step, owner, status, expires_at)
      VALUES (${id}, ${projectId}, ${taskId}, ${runId}, ${live}, ${version}, ${reasonCode},
        ${JSON.stringify(refs)}, ${JSON.stringify(documents)}, ${step}, ${owner}, 'open',
        now() + ${dueAfterMs} * interval '1 ms')`);
    if (live) {
      const event = handoffEvent({ id, projectId, taskId, reasonCode, owner, decision: null });
      await this.outbox.send(tx, HANDOFF_OPENED, event, { traceparent: task.traceparent });
    }
    return waiting;
  }

  /** Whether a reviewer has let the task publish in spite of this reason. */
  wasApproved(taskId: string, reasonCode: ReasonCode): Promise<boolean> {
    return this.db.orm.existsBy(Handoff, { taskId, reasonCode, decision: 'approve_recovery' });
  }

  /** Oldest first, and without comments, so it holds no text. */
  decisionsOf(taskId: string): Promise<DecisionRecord[]> {
    return this.db.rows(sql`
      SELECT id AS handoff_id, run_id, state_version, reason_code, status, decision, effect_outcome,
        decided_by, created_at, closed_at
      FROM handoffs WHERE task_id = ${taskId} ORDER BY state_version`);
  }
}

function refTo(document: StoredDocument, span: Span): EvidenceRef {
  const { scope, documentId, documentVersion, chunkId, startOffset, endOffset } = cite(
    document,
    span,
  );
  return { scope, documentId, documentVersion, chunkId, startOffset, endOffset };
}
