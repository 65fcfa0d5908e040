import { useEffect, useState } from 'preact/hooks';
import { onSessionChange, sessionToken } from './session';

export function useSession(): string | null {
  const [token, setToken] = useState(sessionToken);
  useEffect(() => {
    const mounted = new AbortController();
    const update = () => setToken(sessionToken());
    onSessionChange(update, mounted.signal);
    update();
    return () => mounted.abort();
  }, []);
  return token;
}
