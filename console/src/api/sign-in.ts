import { graphql, execute } from './graphql';
import { ApiError, send } from './http';
import { startSession } from './session';

const CREATE_LINK = graphql(`
  mutation CreateSignInLink {
    createSignInLink {
      token
    }
  }
`);

/** This goes over REST, since /graphql answers only those who are signed in already. */
export async function signInWithLink(token: string): Promise<void> {
  const session = await send<{ token: string }>('POST', 'v1/sessions', { token }, { token: null });
  startSession(session.token);
}

export async function signInWithKey(key: string): Promise<void> {
  if (/[^!-~]/.test(key)) throw new ApiError(401, 'That holds a character that no key has.');
  const { createSignInLink } = await execute(CREATE_LINK, {}, { token: key });
  await signInWithLink(createSignInLink.token);
}
