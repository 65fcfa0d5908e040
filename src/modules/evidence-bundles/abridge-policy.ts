import { type Grantee, isGranted, type PolicyBundle } from '../policy/index.js';

/**
 * A policy bundle serves every project and says where tools are. This keeps all that bore on one
 * task, and leaves out others' names and each tool's address. The default bundle comes out whole.
 */
export function abridgePolicy(bundle: PolicyBundle, grantee: Grantee): object {
  const own = (names: string[] | null, known: readonly string[]) =>
    names?.filter((name) => known.includes(name)) ?? null;
  const grants = bundle.grants.filter((grant) => isGranted({ grants: [grant] }, grant, grantee));
  return {
    ...bundle,
    highImpactScopes: own(bundle.highImpactScopes, grantee.scopes),
    grants: grants.map((grant) => ({
      ...grant,
      projects: own(grant.projects, [grantee.projectId]),
      scopes: own(grant.scopes, grantee.scopes),
      groups: own(grant.groups, grantee.groups),
    })),
    tools: bundle.tools
      .filter((tool) => isGranted(bundle, tool, grantee))
      .map(({ url, statusUrl, secret, ...tool }) => tool),
  };
}
