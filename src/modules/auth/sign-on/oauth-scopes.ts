import type { SignOnSettings } from './sign-on.settings.js';
import { SCOPE_CLAIMS } from './token-claims.js';

/** In every cloud, Entra's v2 issuer ends in the tenant's id and `v2.0`. */
const ENTRA_ISSUER =
  /\/[\da-f-]{36}\/v2\.0\/?$|^https:\/\/(login\.microsoftonline\.\w+|sts\.windows\.net)\//i;

/** What a client must ask the provider for, to get an asker's token for `resource`. */
export function oauthScopesFor(resource: string, settings: SignOnSettings): string[] {
  const { oauthScopes, issuer = '', rolesClaim, roleMap } = settings;
  if (oauthScopes.length > 0) return oauthScopes;
  const pair = roleMap.find((entry) => entry.endsWith('=asker') && !entry.startsWith('*='));
  const mapped = SCOPE_CLAIMS.includes(rolesClaim) ? pair?.slice(0, -'=asker'.length) : undefined;
  // Entra demands a scope, and takes one without its resource in front for Microsoft Graph's.
  if (ENTRA_ISSUER.test(issuer)) return [`${resource}/${mapped ?? '.default'}`];
  return mapped ? [mapped] : [];
}
