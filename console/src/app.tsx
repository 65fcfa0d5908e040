import { useEffect, useState } from 'preact/hooks';
import { signInWithLink } from './api/sign-in';
import { useSession } from './api/use-session';
import { SignInPage } from './pages/sign-in-page';
import { useHash } from './route';
import { Shell } from './shell';

const SIGN_IN = '#sign-in=';
const HOME = '#/';

export function App() {
  const hash = useHash();
  const session = useSession();
  const [linkError, setLinkError] = useState<Error>();
  const linkToken = hash.startsWith(SIGN_IN) ? hash.slice(SIGN_IN.length) : undefined;

  useEffect(() => {
    if (hash !== HOME) setLinkError(undefined);
    if (linkToken === undefined) return;
    void signInWithLink(linkToken)
      .catch((error: unknown) => setLinkError(error as Error))
      .then(() => location.replace(HOME));
  }, [hash]);
  useEffect(() => setLinkError(undefined), [session]);

  if (linkToken !== undefined) return null;
  if (!session) return <SignInPage linkError={linkError} />;
  // The key drops all that one person's session has loaded before the next one's shows.
  return <Shell key={session} hash={hash} linkError={linkError} />;
}
