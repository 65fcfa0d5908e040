import { Failure } from '../../ui/notices';
import { submitHandler } from '../../ui/submit-handler';
import { useDraft } from '../../use-stored';
import { useAsk } from '../ask/use-ask';
import { t } from './texts';

/** The service takes the scopes, the filter and the earlier questions from the task. */
export function FollowUp({ taskId }: { taskId: string }) {
  const [question, setQuestion] = useDraft(taskId);
  const ask = useAsk({ question, followUpTo: taskId }, () => setQuestion(''));
  return (
    <form class="stack" onSubmit={submitHandler(ask.run)}>
      <div class="row follow-up">
        <input
          aria-label={t.followUp.label}
          placeholder={t.followUp.placeholder}
          dir="auto"
          required
          value={question}
          onInput={(event) => setQuestion(event.currentTarget.value)}
        />
        <button class="primary" disabled={ask.busy}>
          {t.followUp.submit}
        </button>
      </div>
      <Failure error={ask.error} />
    </form>
  );
}
