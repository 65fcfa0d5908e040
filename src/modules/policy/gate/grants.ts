import type { Principal } from '../../auth/index.js';
import type { PolicyBundle } from '../bundle/policy-bundle.js';
import { type Tool, toolsOf } from './tool-registry.js';

/** On whose behalf, and over which scopes, a task runs. */
export interface Grantee {
  projectId: string;
  groups: readonly string[];
  scopes: readonly string[];
  /** Visitors get no tools, even from a grant with no conditions. */
  visitor?: boolean;
}

export function granteeOf(caller: Principal, scopes: readonly string[]): Grantee {
  const { projectId, groups } = caller;
  return { projectId, groups, scopes, visitor: caller.widgetId !== undefined };
}

export function isGranted(
  bundle: Pick<PolicyBundle, 'grants'>,
  tool: Pick<Tool, 'capability'>,
  grantee: Grantee,
): boolean {
  if (grantee.visitor) return false;
  return bundle.grants.some(
    ({ capability, projects, scopes, groups }) =>
      capability === tool.capability &&
      (!projects || projects.includes(grantee.projectId)) &&
      (!scopes || grantee.scopes.every((scope) => scopes.includes(scope))) &&
      (!groups || grantee.groups.some((group) => groups.includes(group))),
  );
}

export function grantedTools(bundle: PolicyBundle, grantee: Grantee): Tool[] {
  return toolsOf(bundle).filter((tool) => isGranted(bundle, tool, grantee));
}
