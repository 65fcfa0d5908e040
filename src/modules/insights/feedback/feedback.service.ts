import { Injectable } from '@nestjs/common';
import { Database, sql, type Transaction } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { documentsQuotedBy, unavailable } from '../../artifacts/index.js';
import type { Principal } from '../../auth/index.js';
import { DocumentAccess, type DocumentRef } from '../../corpus/index.js';
import { FeedbackView, saveFeedback, type Task, TaskQueries } from '../../tasks/index.js';
import { hasTombstone } from '../../vault/index.js';
import type { FeedbackInput } from '../api/feedback.inputs.js';
import { rateQuestion } from '../questions/question-rows.js';

/** Stores an asker's rating of a report. */
@Injectable()
export class FeedbackService {
  constructor(
    private readonly db: Database,
    private readonly tasks: TaskQueries,
    private readonly access: DocumentAccess,
  ) {}

  /** A later rating replaces an earlier one, with its comment. */
  async set(caller: Principal, taskId: string, input: FeedbackInput): Promise<FeedbackView> {
    const task = await this.tasks.get(caller, taskId);
    if (task.subject !== caller.subject)
      throw Problem.forbidden('Only whoever asked a question may rate its answer.');
    if (task.artifactSha256 === null) {
      throw Problem.conflict(
        'NOTHING_TO_RATE',
        `The task is ${task.status}. Only a task that has a report can be rated.`,
      );
    }
    const comment = input.comment?.trim() ? input.comment.trim() : null;
    const feedback = { rating: input.rating, comment, ratedAt: new Date().toISOString() };
    await this.db.transaction(async (tx) => {
      await saveFeedback(tx, task.id, feedback);
      // The task is locked by now, so a concurrent purge is either seen here, or waits and erases
      // the comment.
      if (await this.isWithdrawn(tx, caller, task)) throw unavailable('withdrawn');
      await rateQuestion(tx, task.id, input.rating);
    });
    return FeedbackView.of(feedback);
  }

  private async isWithdrawn(tx: Transaction, caller: Principal, task: Task): Promise<boolean> {
    if (await tx.maybe(sql`SELECT WHERE ${hasTombstone(sql`${task.id}`)}`)) return true;
    const quoted = await tx.rows<DocumentRef>(sql`
      SELECT scope, document_id, document_version FROM ${documentsQuotedBy(sql`${task.runId}`)} quoted`);
    return (await this.access.withdrawn(tx, caller, quoted)).length > 0;
  }
}
