import { useEffect, useRef } from 'preact/hooks';
import { Failure } from '../../ui/notices';
import { submitHandler } from '../../ui/submit-handler';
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
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    field.current?.form?.requestSubmit();
  }

  return (
    <form class="stack" onSubmit={submitHandler(ask.run)}>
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

/**
 * Whether an input method is handling the key. Safari ends the composition first, so its key code
 * is checked.
 */
function isComposing(event: KeyboardEvent): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  return event.isComposing || event.keyCode === 229;
}
