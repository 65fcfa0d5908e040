import type { ComponentChildren } from 'preact';
import { graphql } from '../../api/graphql';
import { useQuery } from '../../api/use-query';
import { locale } from '../../language';
import { Pending } from '../../ui/notices';
import { Select } from '../../ui/select';
import { integer, percent } from '../../ui/formatting';
import { useHistoryState } from '../../use-history-state';
import { CsvButton } from '../gaps/csv-button';
import { ScopePage } from '../gaps/scope-page';
import { Chart } from '../service/chart';
import { Ranking } from './ranking';
import { t } from './texts';
import './usage.css';

const USAGE = graphql(`
  query ScopeUsage($scope: String!, $days: Int) {
    usage(scope: $scope, days: $days) {
      total {
        asked
        answerRate
        helpful
        unhelpful
      }
      days {
        at: day
        asked
        answered
        answerRate
      }
    }
    topQuestions(scope: $scope, days: $days, limit: 10) {
      items {
        question
        asked
        answerRate
      }
      nextCursor
    }
    citedPages(scope: $scope, days: $days, limit: 10) {
      items {
        documentId
        title
        citations
      }
      nextCursor
    }
    uncitedPages(scope: $scope, limit: 20) {
      items {
        documentId
        title
      }
      nextCursor
    }
  }
`);

const PERIODS = Object.fromEntries([7, 30, 90, 365].map((days) => [days, t.lastDays(days)]));
const DAY = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeZone: 'UTC' });

const dayOf = (at: string) => DAY.format(new Date(at));
const wholePercent = (share: number | null) =>
  share === null ? '–' : percent(Math.round(share * 100) / 100);

export function UsagePage({ id }: { id?: string }) {
  const [days, setDays] = useHistoryState('days', '30');
  const filters = <Select label={t.period} options={PERIODS} value={days} onChange={setDays} />;
  return (
    <ScopePage path="usage" scope={id} title={t.title} intro={t.intro} filters={filters}>
      {(scope) => <Figures key={scope} scope={scope} days={Number(days)} />}
    </ScopePage>
  );
}

function Figures({ scope, days }: { scope: string; days: number }) {
  const query = useQuery(USAGE, { scope, days });
  if (!query.data) return <Pending query={query} />;
  const { usage, topQuestions, citedPages, uncitedPages } = query.data;
  const { total } = usage;
  const card = (title: string, table: string, content: ComponentChildren) => (
    <section class="card padded stack" aria-label={title}>
      <div class="row spread">
        <h2>{title}</h2>
        <CsvButton scope={scope} table={table} days={days} />
      </div>
      {content}
    </section>
  );

  return (
    <div class="charts">
      {card(
        t.answerRate,
        'answer-rate',
        <>
          <div>
            <p class="headline">{wholePercent(total.answerRate)}</p>
            <p class="muted small">{t.answerRateNote}</p>
          </div>
          <Chart
            points={usage.days}
            lines={{ [t.answerRate]: ({ answerRate }) => answerRate && answerRate * 100 }}
            format={(value) => wholePercent(value / 100)}
            formatTime={dayOf}
          />
        </>,
      )}
      {card(
        t.questions,
        'answer-rate',
        <>
          <div>
            <p class="headline">{integer(total.asked)}</p>
            <p class="muted small">{t.ratings(total.helpful, total.unhelpful)}</p>
          </div>
          <Chart
            points={usage.days}
            lines={{ [t.answered]: (day) => day.answered, [t.asked]: (day) => day.asked }}
            format={integer}
            formatTime={dayOf}
          />
        </>,
      )}
      {card(
        t.mostAsked,
        'questions',
        <Ranking
          rows={topQuestions.items.map(({ question, asked, answerRate }) => ({
            label: question,
            note: t.answeredShare(wholePercent(answerRate)),
            value: asked,
          }))}
          hasMore={topQuestions.nextCursor !== null}
          empty={t.noQuestions}
        />,
      )}
      {card(
        t.mostCited,
        'cited-pages',
        <Ranking
          rows={citedPages.items.map((page) => ({ ...rowOf(page), value: page.citations }))}
          hasMore={citedPages.nextCursor !== null}
          empty={t.noCitations}
        />,
      )}
      {card(
        t.neverCited,
        'uncited-pages',
        <Ranking
          rows={uncitedPages.items.map(rowOf)}
          hasMore={uncitedPages.nextCursor !== null}
          empty={t.allCited}
        />,
      )}
    </div>
  );
}

function rowOf({ title, documentId }: { title: string; documentId: string }) {
  return { label: title, note: documentId };
}
