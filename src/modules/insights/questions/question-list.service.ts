import { Injectable } from '@nestjs/common';
import { type Page, readPage } from '../../../common/api/index.js';
import { Database, join, sql } from '../../../common/database/index.js';
import type { Principal } from '../../auth/index.js';
import { FeedbackView, TaskRows } from '../../tasks/index.js';
import type { AskedQuestionQuery } from '../api/insights.inputs.js';
import type { AskedQuestionView } from '../api/gap.views.js';
import { ReadableQuestions } from './readable-questions.js';

type Row = Pick<AskedQuestionView, 'taskId' | 'askedAt' | 'outcome' | 'gapId'>;

/** Lists the questions of a scope that a curator may see. */
@Injectable()
export class QuestionListService {
  constructor(
    private readonly db: Database,
    private readonly readable: ReadableQuestions,
    private readonly tasks: TaskRows,
  ) {}

  /** Lists questions newest first, without their askers. */
  async list(
    caller: Principal,
    scope: string,
    query: AskedQuestionQuery,
  ): Promise<Page<AskedQuestionView>> {
    const filters = [sql`true`];
    if (query.gapId) filters.push(sql`q.lacks_answer AND q.gap_id = ${query.gapId}`);
    if (query.rating) filters.push(sql`q.rating = ${query.rating}`);
    const readable = await this.readable.where(caller, scope, join(filters, ' AND '));
    const page = await readPage<Row>(
      query,
      ({ taskId }) => taskId,
      (take, before = '~') =>
        this.db.rows(sql`
          SELECT task_id, asked_at, outcome, CASE WHEN lacks_answer THEN gap_id END AS gap_id
          FROM asked_questions q WHERE ${readable} AND task_id < ${before}
          ORDER BY task_id DESC LIMIT ${take}`),
    );
    const taskIds = page.items.map(({ taskId }) => taskId);
    const tasks = await this.tasks.findMany(taskIds);
    const texts = await this.readable.texts(caller, scope, taskIds);
    const reports = await this.readable.reportsOf(caller, tasks);
    const items = page.items.map((row) => {
      const feedback = tasks.find(({ id }) => id === row.taskId)?.feedback;
      return {
        ...row,
        question: texts.get(row.taskId) ?? '',
        answer: reports.get(row.taskId)?.answer ?? null,
        feedback: feedback ? FeedbackView.of(feedback) : null,
      };
    });
    return { ...page, items };
  }
}
