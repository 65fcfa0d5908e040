import { useSession } from './api/use-session';
import { SignInPage, SpendLink } from './pages/sign-in-page';
import { useHash } from './route';
import { Shell } from './shell';

const SIGN_IN = '#sign-in=';

export function App() {
  const hash = useHash();
  const session = useSession();
  if (hash.startsWith(SIGN_IN)) return <SpendLink key={hash} token={hash.slice(SIGN_IN.length)} />;
  // The key drops all that one person's session has loaded before the next one's shows.
  return session ? <Shell key={session} hash={hash} /> : <SignInPage />;
}
