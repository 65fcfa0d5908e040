import { Injectable } from '@nestjs/common';
import type { Principal } from '../../auth/index.js';
import type { UsageCsvQuery } from '../api/insights.inputs.js';
import type { DocumentUseView, UsageCountsView } from '../api/usage.views.js';
import { GapListService } from '../gaps/gap-list.service.js';
import { type Cell, toCsv } from './to-csv.js';
import { UsageService } from './usage.service.js';

const MAX_QUESTIONS = 5000;
const MAX_GAPS = 1000;
const MAX_PAGES = 1_000_000;

type Columns<Row> = Record<string, (row: Row) => Cell>;

const COUNTS: Columns<UsageCountsView> = {
  asked: (row) => row.asked,
  answered: (row) => row.answered,
  doubtful: (row) => row.doubtful,
  unanswered: (row) => row.unanswered,
  answerRate: (row) => row.answerRate,
  helpful: (row) => row.helpful,
  unhelpful: (row) => row.unhelpful,
};

const PAGE: Columns<DocumentUseView> = {
  documentId: (page) => page.documentId,
  title: (page) => page.title,
  url: (page) => page.url,
  citations: (page) => page.citations,
};

/** Exports usage figures and gaps as CSV. */
@Injectable()
export class UsageExportService {
  constructor(
    private readonly usage: UsageService,
    private readonly gaps: GapListService,
  ) {}

  async csv(caller: Principal, scope: string, { table, days }: UsageCsvQuery): Promise<string> {
    switch (table) {
      case 'answer-rate': {
        const usage = await this.usage.overTime(caller, scope, { days });
        return csvOf(usage.days, { day: ({ day }) => new Date(day), ...COUNTS });
      }
      case 'questions': {
        const query = { days, limit: MAX_QUESTIONS };
        const { items } = await this.usage.topQuestions(caller, scope, query);
        return csvOf(items, { question: (row) => row.question, ...COUNTS });
      }
      case 'cited-pages': {
        const query = { days, limit: MAX_PAGES };
        return csvOf((await this.usage.citedPages(caller, scope, query)).items, PAGE);
      }
      case 'uncited-pages': {
        const query = { limit: MAX_PAGES };
        return csvOf((await this.usage.uncitedPages(caller, scope, query)).items, PAGE);
      }
      case 'gaps':
        return csvOf((await this.gaps.list(caller, scope, { limit: MAX_GAPS })).items, {
          question: (gap) => gap.questions[0] ?? null,
          count: (gap) => gap.count,
          unanswered: (gap) => gap.unanswered,
          doubtful: (gap) => gap.doubtful,
          unhelpful: (gap) => gap.unhelpful,
          lastAsked: (gap) => gap.lastAskedAt,
          otherWordings: (gap) => gap.questions.slice(1).join('\n'),
          nearestDocumentId: (gap) => gap.nearestSection?.documentId ?? null,
          nearestSection: (gap) => gap.nearestSection?.headings.join(' > ') ?? null,
          gapId: (gap) => gap.gapId,
        });
    }
  }
}

function csvOf<Row>(rows: Row[], columns: Columns<Row>): string {
  const cells = rows.map((row) => Object.values(columns).map((cellOf) => cellOf(row)));
  return toCsv(Object.keys(columns), cells);
}
