import { Injectable } from '@nestjs/common';
import type { Page, PageQuery } from '../../../common/api/index.js';
import { Database, type Sql, sql } from '../../../common/database/index.js';
import { DAY } from '../../../common/durations.js';
import { documentsQuotedBy } from '../../artifacts/index.js';
import type { Principal } from '../../auth/index.js';
import { DocumentCatalog } from '../../corpus/index.js';
import { DEFAULT_DAYS, type PeriodQuery, type RankingQuery } from '../api/insights.inputs.js';
import type {
  DocumentUseView,
  TopQuestionView,
  UsageDayView,
  UsageView,
} from '../api/usage.views.js';
import { readRankedPage } from '../questions/ranked-page.js';
import { ReadableQuestions } from '../questions/readable-questions.js';

const COUNTS = sql`count(*) AS asked,
  count(*) FILTER (WHERE outcome = 'answered') AS answered,
  count(*) FILTER (WHERE outcome = 'doubtful') AS doubtful,
  count(*) FILTER (WHERE outcome = 'unanswered') AS unanswered,
  count(*) FILTER (WHERE rating = 'helpful') AS helpful,
  count(*) FILTER (WHERE rating = 'unhelpful') AS unhelpful,
  round(avg((outcome = 'answered')::int), 3)::float AS answer_rate`;

const ZERO_COUNTS = { asked: 0, answered: 0, doubtful: 0, unanswered: 0, helpful: 0, unhelpful: 0 };
const EVERY_DOCUMENT = { limit: 10_000_000 };

/** Computes a scope's usage figures. They count only the questions that the caller may see. */
@Injectable()
export class UsageService {
  constructor(
    private readonly db: Database,
    private readonly readable: ReadableQuestions,
    private readonly catalog: DocumentCatalog,
  ) {}

  async overTime(caller: Principal, scope: string, period: PeriodQuery): Promise<UsageView> {
    const days = daysOf(period);
    const rows = await this.db.rows<Omit<UsageDayView, 'day'> & { day: string | null }>(sql`
      SELECT to_char(asked_at AT TIME ZONE 'UTC', 'YYYY-MM-DD') AS day, ${COUNTS}
      FROM asked_questions q WHERE ${await this.readable.where(caller, scope, within(days))}
      GROUP BY ROLLUP (1)`);
    const countsOn = (date: string | null) => {
      const { day, ...counts } = rows.find((row) => row.day === date) ?? {};
      return { ...ZERO_COUNTS, answerRate: null, ...counts };
    };
    return { total: countsOn(null), days: days.map((day) => ({ day, ...countsOn(day) })) };
  }

  async topQuestions(
    caller: Principal,
    scope: string,
    query: RankingQuery,
  ): Promise<Page<TopQuestionView>> {
    const readable = await this.readable.where(caller, scope, within(daysOf(query)));
    return readRankedPage(query, async (take, skip) => {
      const rows = await this.db.rows<Omit<TopQuestionView, 'question'> & { taskId: string }>(sql`
        SELECT max(task_id) AS task_id, ${COUNTS} FROM asked_questions q WHERE ${readable}
        GROUP BY wording_key ORDER BY asked DESC, 1 DESC LIMIT ${take} OFFSET ${skip}`);
      const texts = await this.readable.texts(
        caller,
        scope,
        rows.map(({ taskId }) => taskId),
      );
      return rows.map(({ taskId, ...row }) => ({ question: texts.get(taskId) ?? '', ...row }));
    });
  }

  async citedPages(caller: Principal, scope: string, query: RankingQuery) {
    const pages = await this.pages(caller, scope, within(daysOf(query)));
    const cited = pages.filter((page) => page.citations > 0);
    cited.sort((a, b) => b.citations - a.citations);
    return readRankedPage(query, (take, skip) => cited.slice(skip, skip + take));
  }

  /** Lists the documents that no stored answer cites, however old. */
  async uncitedPages(caller: Principal, scope: string, query: PageQuery) {
    const pages = await this.pages(caller, scope, sql`true`);
    const uncited = pages.filter((page) => page.citations === 0);
    return readRankedPage(query, (take, skip) => uncited.slice(skip, skip + take));
  }

  /**
   * Returns the live documents that the caller may read, in the order of their ids, with their
   * citation counts.
   */
  private async pages(caller: Principal, scope: string, among: Sql): Promise<DocumentUseView[]> {
    const rows = await this.db.rows<{ documentId: string; citations: number }>(sql`
      SELECT d.document_id, count(*) AS citations
      FROM asked_questions q JOIN LATERAL ${documentsQuotedBy(sql`q.run_id`)} d ON d.scope = q.scope
      WHERE d.cited AND ${await this.readable.where(caller, scope, among)} GROUP BY 1`);
    const counts = new Map(rows.map(({ documentId, citations }) => [documentId, citations]));
    const { items } = await this.catalog.documents(caller, scope, EVERY_DOCUMENT);
    return items.map(({ documentId, title, url }) => {
      return { documentId, title, url, citations: counts.get(documentId) ?? 0 };
    });
  }
}

/** Returns the period's days in UTC, oldest first, up to today. */
function daysOf({ days }: PeriodQuery): string[] {
  const [now, length] = [Date.now(), days ?? DEFAULT_DAYS];
  return Array.from({ length }, (_, at) =>
    new Date(now - (length - 1 - at) * DAY).toISOString().slice(0, 10),
  );
}

function within([first]: string[]): Sql {
  return sql`q.asked_at >= ${`${first}T00:00:00Z`}`;
}
