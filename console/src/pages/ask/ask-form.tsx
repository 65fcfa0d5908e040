import { useEffect, useRef } from 'preact/hooks';
import { Failure } from '../../ui/notices';
import { submitting } from '../../ui/submitting';
import { useDraft, useStored } from '../../use-stored';
import { t } from './texts';
import { useAsk } from './use-ask';
import { useChosenScopes } from './use-chosen-scopes';

export function AskForm({ scopes }: { scopes: string[] }) {
  const [question, setQuestion] = useDraft('question');
  const [checking, setChecking] = useStored<boolean>(sessionStorage, 'checking', false);
  const { chosen, toggle } = useChosenScopes(scopes);
  const format = checking ? 'claim-check-v1' : 'grounded-report-v1';
  const ask = useAsk({ question, corpusScope: chosen, output: { format } }, () => {
    setQuestion('');
    setChecking(false);
  });
  const words = checking ? t.statement : t.question;
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => field.current?.focus(), []);

  function askOnEnter(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.shiftKey || picksCandidate(event)) return;
    event.preventDefault();
    field.current?.form?.requestSubmit();
  }

  return (
    <form class="stack" onSubmit={submitting(ask.run)}>
      <div class="card composer">
        <textarea
          ref={field}
          aria-label={words.label}
          placeholder={words.placeholder}
          dir="auto"
          required
          rows={3}
          value={question}
          onInput={(event) => setQuestion(event.currentTarget.value)}
          onKeyDown={askOnEnter}
        />
        <div class="row spread">
          <label class="choice muted">
            <input type="checkbox" checked={checking} onChange={() => setChecking(!checking)} />
            {t.checkInstead}
          </label>
          <button class="primary" disabled={ask.busy}>
            {words.submit}
          </button>
        </div>
      </div>
      <Failure error={ask.error} />
      <fieldset class="row">
        <legend>{t.searchIn}</legend>
        {scopes.map((scope) => (
          <label key={scope} class="choice chip">
            <input
              type="checkbox"
              checked={chosen.includes(scope)}
              onChange={() => toggle(scope)}
            />
            {scope}
          </label>
        ))}
      </fieldset>
    </form>
  );
}

/** An input method's Enter. Safari ends the composition first, and leaves only the key code to tell. */
function picksCandidate(event: KeyboardEvent): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  return event.isComposing || event.keyCode === 229;
}
