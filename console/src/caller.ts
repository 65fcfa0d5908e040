import { createContext } from 'preact';
import { useContext } from 'preact/hooks';

export type Role = 'asker' | 'curator' | 'reviewer' | 'operator';

export const CallerRoles = createContext<readonly string[]>([]);

/** Only decides what to offer. The service checks every request itself. */
export function holds(roles: readonly string[], role: Role): boolean {
  return roles.includes(role) || (role !== 'operator' && roles.includes('admin'));
}

export function useRole(role: Role): boolean {
  return holds(useContext(CallerRoles), role);
}
