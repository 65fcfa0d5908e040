import { Injectable } from '@nestjs/common';
import type { Page } from '../../../common/api/index.js';
import { Database, type Sql, sql } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import type { Report } from '../../artifacts/index.js';
import type { Principal } from '../../auth/index.js';
import { TaskRows } from '../../tasks/index.js';
import type { GapView } from '../api/gap.views.js';
import type { GapQuery } from '../api/insights.inputs.js';
import type { GapStatus } from '../questions/question-rows.js';
import { readRankedPage } from '../questions/ranked-page.js';
import { ReadableQuestions } from '../questions/readable-questions.js';

const MAX_WORDINGS = 10;

type Row = Omit<GapView, 'questions' | 'nearestSection'> & { taskIds: string[] };

/**
 * Reads gaps. A gap's wordings and counts cover only those of its questions that the caller may
 * see.
 */
@Injectable()
export class GapListService {
  constructor(
    private readonly db: Database,
    private readonly readable: ReadableQuestions,
    private readonly tasks: TaskRows,
  ) {}

  list(caller: Principal, scope: string, query: GapQuery): Promise<Page<GapView>> {
    const among = sql`q.gap_status = ${query.status ?? 'open'}`;
    return readRankedPage(query, (take, skip) => this.read(caller, scope, among, take, skip));
  }

  async get(caller: Principal, scope: string, gapId: string, status: GapStatus): Promise<GapView> {
    const among = sql`q.gap_id = ${gapId} AND q.gap_status = ${status}`;
    const [gap] = await this.read(caller, scope, among, 1, 0);
    if (gap) return gap;
    throw Problem.notFound('GAP_NOT_FOUND', 'The scope has no such gap, or it has closed.');
  }

  private async read(caller: Principal, scope: string, among: Sql, take: number, skip: number) {
    const inGap = sql`q.lacks_answer AND q.gap_id IS NOT NULL AND ${among}`;
    const rows = await this.db.rows<Row>(sql`
      SELECT gap_id, gap_status AS status, sum(count)::int AS count,
        sum(unanswered)::int AS unanswered, sum(doubtful)::int AS doubtful,
        sum(unhelpful)::int AS unhelpful, min(first) AS first_asked_at, max(last) AS last_asked_at,
        (array_agg(task_id ORDER BY count DESC, task_id))[1:${MAX_WORDINGS}] AS task_ids
      FROM (
        SELECT gap_id, gap_status, max(task_id) AS task_id, count(*),
          count(*) FILTER (WHERE outcome = 'unanswered') AS unanswered,
          count(*) FILTER (WHERE outcome = 'doubtful') AS doubtful,
          count(*) FILTER (WHERE rating = 'unhelpful') AS unhelpful,
          min(asked_at) AS first, max(asked_at) AS last
        FROM asked_questions q WHERE ${await this.readable.where(caller, scope, inGap)}
        GROUP BY gap_id, gap_status, wording_key) wordings
      GROUP BY gap_id, gap_status
      ORDER BY 3 DESC, last_asked_at DESC, gap_id LIMIT ${take} OFFSET ${skip}`);
    const texts = await this.readable.texts(
      caller,
      scope,
      rows.flatMap(({ taskIds }) => taskIds),
    );
    const leading = await this.tasks.findMany(rows.flatMap(({ taskIds }) => taskIds.slice(0, 3)));
    const reports = await this.readable.reportsOf(caller, leading);
    return rows.map(({ taskIds, ...row }): GapView => {
      const passages = taskIds.flatMap((taskId) => passagesOf(reports.get(taskId)));
      return {
        ...row,
        questions: [...new Set(taskIds.flatMap((taskId) => texts.get(taskId) ?? []))],
        nearestSection: passages.find((passage) => passage.scope === scope) ?? null,
      };
    });
  }
}

function passagesOf(report: Report | undefined) {
  return report ? [...report.claims.flatMap(({ citations }) => citations), ...report.leads] : [];
}
