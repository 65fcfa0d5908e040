import { useEffect, useState } from 'preact/hooks';
import { hasLapsed, sessionToken } from '../api/session';
import { signInWithKey, signInWithLink } from '../api/sign-in';
import { useAction } from '../api/use-action';
import { Brand } from '../ui/brand';
import { Failure, Notice } from '../ui/notices';
import { submitting } from '../ui/submitting';

export function SignInPage({ linkError }: { linkError?: Error }) {
  const [key, setKey] = useState('');
  const signIn = useAction(async () => {
    await signInWithKey(key.trim());
    if (linkError) location.replace('#/');
  });
  return (
    <main class="sign-in">
      <h1>
        <Brand />
      </h1>
      <p class="muted">Answers from your documents, with every claim tied to its source.</p>
      <form class="card stack" onSubmit={submitting(signIn.run)}>
        {hasLapsed() && (
          <Notice tone="warn">Your session has expired, or its key was revoked.</Notice>
        )}
        <label>
          API key or access token
          <input
            type="password"
            autocomplete="off"
            required
            value={key}
            onInput={(event) => setKey(event.currentTarget.value)}
          />
        </label>
        <Failure error={signIn.error ?? linkError} />
        <button class="primary" disabled={signIn.busy}>
          Sign in
        </button>
      </form>
      <p class="muted">
        Or run <code>footnote console</code> for a link that signs you in.
      </p>
    </main>
  );
}

export function SpendLink({ token }: { token: string }) {
  const spend = useAction(async () => {
    await signInWithLink(token).catch((error: unknown) => {
      // People open the printed link a second time, and are still signed in from the first.
      if (!sessionToken()) throw error;
    });
    location.replace('#/');
  });
  useEffect(spend.run, []);
  return spend.error ? <SignInPage linkError={spend.error} /> : null;
}
