import { useState } from 'preact/hooks';
import { execute, graphql } from '../../api/graphql';
import { useAction } from '../../api/use-action';
import { Failure } from '../../ui/notices';
import { submitHandler } from '../../ui/submit-handler';
import { useDraft } from '../../use-stored';
import type { Task } from './task.query';
import { t } from './texts';

const RATE = graphql(`
  mutation Rate($taskId: ID!, $input: FeedbackInput!) {
    setFeedback(taskId: $taskId, input: $input) {
      rating
      comment
    }
  }
`);

const MAX_COMMENT = 2000;

/** The rating counts at once. Saying why is a second, optional step. */
export function Feedback({ taskId, feedback }: Task) {
  const [given, setGiven] = useState(feedback);
  const [draft, setDraft] = useDraft(`feedback ${taskId}`);
  const rate = useAction(async (rating: string, comment?: string) => {
    setGiven((await execute(RATE, { taskId, input: { rating, comment } })).setFeedback);
    if (comment) setDraft('');
  });
  const asksWhy = given?.rating === 'unhelpful' && !given.comment;
  return (
    <>
      <div class="row feedback small" role="group" aria-label={t.feedback.ask}>
        <span class="muted" aria-live="polite">
          {given && !asksWhy ? t.feedback.thanks : t.feedback.ask}
        </span>
        {(['helpful', 'unhelpful'] as const).map((rating) => (
          <button
            key={rating}
            aria-pressed={given?.rating === rating}
            onClick={() => {
              if (given?.rating !== rating) rate.run(rating);
            }}
          >
            {t.feedback[rating]}
          </button>
        ))}
      </div>
      {asksWhy && (
        <form class="inline-form" onSubmit={submitHandler(() => rate.run('unhelpful', draft))}>
          <input
            aria-label={t.feedback.comment}
            placeholder={t.feedback.comment}
            dir="auto"
            required
            maxLength={MAX_COMMENT}
            value={draft}
            onInput={(event) => setDraft(event.currentTarget.value)}
          />
          <button disabled={rate.busy}>{t.feedback.send}</button>
        </form>
      )}
      <Failure error={rate.error} />
    </>
  );
}
