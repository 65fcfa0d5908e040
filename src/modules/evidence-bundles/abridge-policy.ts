import { type Grantee, isGranted, type PolicyBundle } from '../policy/index.js';

/**
 * Reduces a policy bundle to the parts that applied to one task. A bundle serves every project, so
 * this removes the names of other projects, scopes and groups, and each tool's address and secret.
 * The default bundle is unchanged.
 */
export function abridgePolicy(bundle: PolicyBundle, grantee: Grantee): object {
  const onlyKnown = (names: string[] | null, known: readonly string[]) =>
    names?.filter((name) => known.includes(name)) ?? null;
  const grants = bundle.grants.filter((grant) => isGranted({ grants: [grant] }, grant, grantee));
  return {
    ...bundle,
    highImpactScopes: onlyKnown(bundle.highImpactScopes, grantee.scopes),
    grants: grants.map((grant) => ({
      ...grant,
      projects: onlyKnown(grant.projects, [grantee.projectId]),
      scopes: onlyKnown(grant.scopes, grantee.scopes),
      groups: onlyKnown(grant.groups, grantee.groups),
    })),
    tools: bundle.tools
      .filter((tool) => isGranted(bundle, tool, grantee))
      .map(({ url, statusUrl, secret, ...tool }) => tool),
  };
}
