import { useEffect, useRef, useState } from 'preact/hooks';
import { execute } from '../../api/graphql';
import { useAction } from '../../api/use-action';
import { Field } from '../../ui/field';
import { Failure } from '../../ui/notices';
import { submitHandler } from '../../ui/submit-handler';
import { useDraft } from '../../use-stored';
import { ANSWER } from './gaps.query';
import { t } from './texts';

const MAX_TITLE_LENGTH = 300;

interface Props {
  scope: string;
  gapId: string;
  question: string;
  /** With no message, it was cancelled. */
  onEnd: (message?: string) => void;
}

export function AnswerForm({ scope, gapId, question, onEnd }: Props) {
  const [title, setTitle] = useState([...question].slice(0, MAX_TITLE_LENGTH).join(''));
  const [answer, setAnswer] = useDraft(gapId);
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => box.current?.focus(), []);
  const publish = useAction(async () => {
    const { answerGap } = await execute(ANSWER, { scope, gapId, input: { title, answer } });
    setAnswer('');
    onEnd([t.published(answerGap.documentId), ...answerGap.warnings].join(' '));
  });

  return (
    <form class="stack gap-form" onSubmit={submitHandler(publish.run)}>
      <Field label={t.pageTitle} hint={t.pageTitleHint}>
        <input
          required
          maxLength={MAX_TITLE_LENGTH}
          dir="auto"
          value={title}
          onInput={(event) => setTitle(event.currentTarget.value)}
        />
      </Field>
      <Field label={t.answer} hint={t.answerHint}>
        <textarea
          ref={box}
          required
          rows={6}
          maxLength={50_000}
          dir="auto"
          value={answer}
          onInput={(event) => setAnswer(event.currentTarget.value)}
        />
      </Field>
      <Failure error={publish.error} />
      <div class="row">
        <button class="primary" disabled={publish.busy}>
          {t.publish}
        </button>
        <button type="button" class="quiet" onClick={() => onEnd()}>
          {t.cancel}
        </button>
      </div>
    </form>
  );
}
