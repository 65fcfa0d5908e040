import { createContext } from 'preact';
import { useContext } from 'preact/hooks';

export type Role = 'admin' | 'asker' | 'curator' | 'reviewer' | 'operator' | 'monitor';

export const Caller = createContext({ subject: '', projectId: '', roles: [] as string[] });

/** Only decides what to offer. The service checks every request itself. */
export function hasRole(roles: readonly string[], role: Role): boolean {
  const spansInstance = role === 'operator' || role === 'monitor';
  return roles.includes(role) || (!spansInstance && roles.includes('admin'));
}

export function useCaller() {
  return useContext(Caller);
}

export function useRole(role: Role): boolean {
  return hasRole(useCaller().roles, role);
}
