const STORED_AS = 'footnote.session';
const changes = new EventTarget();

/** A token that expires. The key that it stands for is never stored. */
export function sessionToken(): string | null {
  return localStorage.getItem(STORED_AS);
}

export function authorization(token = sessionToken()): Record<string, string> {
  return token ? { authorization: `Bearer ${token}` } : {};
}

export function startSession(token: string): void {
  localStorage.setItem(STORED_AS, token);
  changes.dispatchEvent(new Event('change'));
}

export function signOut(): void {
  localStorage.removeItem(STORED_AS);
  changes.dispatchEvent(new Event('change'));
}

/** Hears of other tabs too. */
export function onSessionChange(listener: () => void, signal: AbortSignal): void {
  changes.addEventListener('change', listener, { signal });
  addEventListener('storage', listener, { signal });
}
