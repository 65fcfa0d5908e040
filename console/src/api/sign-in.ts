import { t } from '../texts';
import { graphql, execute } from './graphql';
import { ApiError, pause, send, withRetries } from './http';
import { forgetSession, sessionToken, startSession } from './session';

const CREATE_LINK = graphql(`
  mutation CreateSignInLink {
    createSignInLink {
      token
    }
  }
`);

const DELETE_SESSION = graphql(`
  mutation DeleteSession {
    deleteSession {
      ended
    }
  }
`);

const SIGN_OUT_TIMEOUT_MS = 3000;

function replaceRefusalWith(message: string) {
  return (error: unknown): never => {
    const refused = error instanceof ApiError && [400, 401].includes(error.status);
    throw refused ? new Error(message) : error;
  };
}

/** This goes over REST, since /graphql answers only those who are signed in already. */
export async function signInWithLink(token: string): Promise<void> {
  const session = await send<{ token: string }>(
    'POST',
    'v1/sessions',
    { token },
    { token: null },
  ).catch(replaceRefusalWith(t.signIn.badLink));
  // A session that this replaces is left to expire, since an upload may still be using it.
  startSession(session.token);
}

export async function signInWithKey(key: string): Promise<void> {
  if (/[^!-~]/.test(key)) throw new Error(t.signIn.badKey);
  const { createSignInLink } = await execute(CREATE_LINK, {}, { token: key }).catch(
    replaceRefusalWith(t.signIn.badKey),
  );
  await signInWithLink(createSignInLink.token);
}

/** The browser forgets the session and its drafts even if the service cannot be told yet. */
export async function signOut(): Promise<void> {
  const token = sessionToken();
  if (!token) return;
  const ending = withRetries(() => execute(DELETE_SESSION, {}, { token })).catch(() => undefined);
  await Promise.race([ending, pause(SIGN_OUT_TIMEOUT_MS)]);
  if (sessionToken() !== token) return;
  sessionStorage.clear();
  forgetSession();
}
