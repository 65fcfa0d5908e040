import { explorerKeys } from './explorer-storage';

const STORAGE_KEY = 'footnote.session';
const changes = new EventTarget();
let expired = false;

/** The session's expiring token. The API key that it was issued for is never stored. */
export function sessionToken(): string | null {
  return localStorage.getItem(STORAGE_KEY);
}

export function authorization(token = sessionToken()): Record<string, string> {
  return token ? { authorization: `Bearer ${token}` } : {};
}

export function startSession(token: string): void {
  expired = false;
  localStorage.setItem(STORAGE_KEY, token);
  changes.dispatchEvent(new Event('change'));
}

/** Removes the token, and also GraphiQL's tabs and history, since they hold questions. */
export function forgetSession(): void {
  for (const key of [STORAGE_KEY, ...explorerKeys()]) localStorage.removeItem(key);
  changes.dispatchEvent(new Event('change'));
}

/** Forgets a session that the service no longer accepts, so that the sign-in page can say why. */
export function expireSession(): void {
  expired = true;
  forgetSession();
}

export function hasSessionExpired(): boolean {
  return expired;
}

/** Calls `listener` when the session changes in this tab or another. */
export function onSessionChange(listener: () => void, signal: AbortSignal): void {
  changes.addEventListener('change', listener, { signal });
  addEventListener('storage', listener, { signal });
}
