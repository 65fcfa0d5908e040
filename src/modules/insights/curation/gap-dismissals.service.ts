import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { AuditLog } from '../../audit/index.js';
import type { Principal } from '../../auth/index.js';
import type { GapView } from '../api/gap.views.js';
import { GapListService } from '../gaps/gap-list.service.js';
import { lockedInOrder } from '../questions/question-rows.js';
import { ReadableQuestions } from '../questions/readable-questions.js';

const ACTIONS = { dismissed: 'gap.dismissed', open: 'gap.reopened' };

/** Dismisses and reopens gaps. */
@Injectable()
export class GapDismissalsService {
  constructor(
    private readonly db: Database,
    private readonly readable: ReadableQuestions,
    private readonly gaps: GapListService,
    private readonly audit: AuditLog,
  ) {}

  /**
   * Sets the status of those of a gap's questions that the caller may see. A repeat changes
   * nothing.
   */
  async set(
    caller: Principal,
    scope: string,
    gapId: string,
    status: keyof typeof ACTIONS,
  ): Promise<GapView> {
    const among = sql`q.lacks_answer AND q.gap_id = ${gapId} AND q.gap_status NOT IN ('closed', ${status})`;
    const readable = await this.readable.where(caller, scope, among);
    await this.db.transaction(async (tx) => {
      const changed = await tx.run(
        sql`UPDATE asked_questions q SET gap_status = ${status} WHERE ${lockedInOrder(readable)}`,
      );
      if (changed === 0) return;
      const { projectId, subject: actor } = caller;
      const entry = { projectId, actor, resource: gapId, details: { scope } };
      await this.audit.record(tx, { ...entry, action: ACTIONS[status] });
    });
    return this.gaps.get(caller, scope, gapId, status);
  }
}
