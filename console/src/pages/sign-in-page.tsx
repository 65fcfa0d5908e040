import { useState } from 'preact/hooks';
import { hasSessionExpired } from '../api/session';
import { signInWithKey } from '../api/sign-in';
import { useAction } from '../api/use-action';
import { t } from '../texts';
import { Brand } from '../ui/brand';
import { Field } from '../ui/field';
import { LanguageSwitch } from '../ui/language-switch';
import { Failure, Notice } from '../ui/notices';
import { submitHandler } from '../ui/submit-handler';

export function SignInPage({ linkError }: { linkError?: Error }) {
  const [key, setKey] = useState('');
  const signIn = useAction(() => signInWithKey(key.trim()));
  return (
    <main class="sign-in">
      <h1>
        <Brand />
      </h1>
      <p class="muted">{t.signIn.promise}</p>
      <form class="card stack" onSubmit={submitHandler(signIn.run)}>
        {hasSessionExpired() && <Notice tone="warn">{t.signIn.lapsed}</Notice>}
        <Field label={t.signIn.key}>
          <input
            type="password"
            autocomplete="off"
            required
            value={key}
            onInput={(event) => setKey(event.currentTarget.value)}
          />
        </Field>
        <Failure error={signIn.error ?? linkError} />
        <button class="primary" disabled={signIn.busy}>
          {t.signIn.submit}
        </button>
      </form>
      <p class="muted">
        {t.signIn.byLink} <code>footnote console</code>
      </p>
      <p>
        <LanguageSwitch />
      </p>
    </main>
  );
}
