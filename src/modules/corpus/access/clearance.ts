import { type Principal, hasRole } from '../../auth/index.js';

export type Reader = Pick<Principal, 'projectId' | 'roles' | 'groups'>;

/** The groups that open documents to `caller`, or null for an admin, who needs none. */
export function clearanceOf(caller: Reader): readonly string[] | null {
  return hasRole(caller, 'admin') ? null : caller.groups;
}
