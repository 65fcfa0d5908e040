import { Injectable } from '@nestjs/common';
import { And, Equal } from 'typeorm';
import type { Page } from '../../common/api/index.js';
import { Database, type Queryable } from '../../common/database/index.js';
import { newestFirst } from '../../common/database/newest-first.js';
import { Problem } from '../../common/problem.js';
import type { Principal } from '../auth/index.js';
import { DocumentAccess } from '../corpus/index.js';
import { askedWithin, TaskQueries, TaskRows } from '../tasks/index.js';
import { EffectLedger, Journal } from '../tools/index.js';
import type { HandoffQuery } from './api/handoff.inputs.js';
import type { HandoffView, RejectionView } from './api/handoff.views.js';
import { Handoff } from './entities/handoff.entity.js';
import { allowedDecisions } from './handoff-rules.js';

export const handoffNotFound = () =>
  Problem.notFound('HANDOFF_NOT_FOUND', 'No such handoff in this project. Check the id.');

/** Handoffs as one reviewer may see them. */
@Injectable()
export class HandoffQueries {
  constructor(
    private readonly db: Database,
    private readonly tasks: TaskRows,
    private readonly ownTasks: TaskQueries,
    private readonly access: DocumentAccess,
    private readonly journal: Journal,
    private readonly ledger: EffectLedger,
  ) {}

  async get(caller: Principal, handoffId: string): Promise<HandoffView> {
    return this.view(this.db, caller, await this.find(this.db, caller, handoffId));
  }

  async list(caller: Principal, query: HandoffQuery): Promise<Page<HandoffView>> {
    const { status, taskId, owner } = query;
    const filter = { status, owner, ...visibleTo(caller, taskId) };
    const { items, nextCursor } = await newestFirst(this.db, Handoff, 'id', query, filter);
    const views = [];
    for (const handoff of items) views.push(await this.view(this.db, caller, handoff));
    return { items: views, nextCursor };
  }

  /** For the task's asker. */
  async rejection(caller: Principal, taskId: string): Promise<RejectionView> {
    await this.ownTasks.get(caller, taskId);
    const shared = { taskId, decision: 'reject', commentShared: true } as const;
    const handoff = await this.db.orm.findOneBy(Handoff, shared);
    return { comment: handoff && (await this.view(this.db, caller, handoff)).comment };
  }

  async find(db: Queryable, caller: Principal, id: string): Promise<Handoff> {
    const handoff = await db.orm.findOneBy(Handoff, { id, ...visibleTo(caller) });
    if (!handoff) throw handoffNotFound();
    return handoff;
  }

  /** A call's input and a comment may quote any document that the task saw, so they need them all. */
  async view(db: Queryable, caller: Principal, handoff: Handoff): Promise<HandoffView> {
    const { id, projectId, live, evidence, documents, step, comment, commentShared, ...plain } =
      handoff;
    const task = await this.tasks.find(handoff.taskId, db);
    if (!task) throw handoffNotFound();
    const hidden = new Set(await this.access.withdrawn(db, caller, [...documents, ...evidence]));
    const seesEverything = hidden.size === 0;
    const pending = step === null ? undefined : (await this.journal.read(db, task.id))?.steps[step];
    const unknown = await this.ledger.unknown(db, task.id);
    return {
      ...plain,
      handoffId: id,
      userGoal: task.request.question,
      subject: task.subject,
      scopes: task.corpora.map(({ scope }) => scope),
      trustedEvidenceRefs: evidence.filter((ref) => !hidden.has(ref)),
      pendingAction: pending
        ? {
            tool: pending.call.tool,
            input: seesEverything && !pending.purged ? pending.call.input : null,
            callSha256: pending.callSha256,
          }
        : null,
      unknownEffects: unknown
        .filter((effect) => effect.step === step)
        .map(({ token, tool, toolVersion, code, startedAt }) => ({
          token,
          tool,
          toolVersion,
          code,
          startedAt,
        })),
      withheld: !seesEverything,
      allowedDecisions: allowedDecisions({
        ...handoff,
        cancelRequested: task.cancelRequested,
        seesEverything,
      }),
      comment: seesEverything ? comment : null,
    };
  }
}

function visibleTo({ projectId, scopes }: Principal, taskId?: string | null) {
  if (!scopes) return { projectId, live: true, ...(taskId && { taskId }) };
  const inScopes = askedWithin(scopes);
  return { projectId, live: true, taskId: taskId ? And(Equal(taskId), inScopes) : inScopes };
}
