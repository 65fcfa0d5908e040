import { usePages } from '../../api/use-pages';
import { useQuery } from '../../api/use-query';
import { CodeBadge, type Labels } from '../../ui/badge';
import { Pending } from '../../ui/notices';
import { PagedList } from '../../ui/paged-list';
import { Quoted } from '../../ui/quoted';
import { Time } from '../../ui/time';
import { languageOf } from '../../ui/formatting';
import { CaseForm } from './case-form';
import { type AskedQuestion, QUESTIONS } from './gaps.query';
import { t } from './texts';

const LABELS: Labels = {
  answered: [t.outcomes.answered, 'plain'],
  doubtful: [t.outcomes.doubtful, 'warn'],
  unanswered: [t.outcomes.unanswered, 'plain'],
  helpful: [t.ratings.helpful, 'good'],
  unhelpful: [t.ratings.unhelpful, 'bad'],
};

export function RatedAnswers({ scope, rating }: { scope: string; rating: string }) {
  return (
    <PagedList pages={usePages(QUESTIONS, { scope, rating })} empty={t.noRatings}>
      {(asked) => <Question key={asked.taskId} scope={scope} asked={asked} />}
    </PagedList>
  );
}

export function GapQuestions({ scope, gapId }: { scope: string; gapId: string }) {
  const query = useQuery(QUESTIONS, { scope, gapId });
  const page = query.data?.page;
  if (!page) return <Pending query={query} />;
  return (
    <>
      <ul class="list card">
        {page.items.map((asked) => (
          <Question key={asked.taskId} scope={scope} asked={asked} />
        ))}
      </ul>
      {page.nextCursor && <p class="muted small">{t.newest(page.items.length)}</p>}
    </>
  );
}

function Question({ scope, asked }: { scope: string; asked: AskedQuestion }) {
  const { question, answer, feedback } = asked;
  return (
    <li class="entry asking">
      <strong dir="auto" lang={languageOf(question)}>
        {question}
      </strong>
      <div class="row muted small">
        <CodeBadge code={asked.outcome} labels={LABELS} />
        {feedback && <CodeBadge code={feedback.rating} labels={LABELS} />}
        <Time at={asked.askedAt} />
      </div>
      {answer && (
        <p class="muted" dir="auto" lang={languageOf(answer)}>
          {answer}
        </p>
      )}
      <Quoted text={feedback?.comment} />
      {feedback && (
        <CaseForm scope={scope} taskId={asked.taskId} wasHelpful={feedback.rating === 'helpful'} />
      )}
    </li>
  );
}
