// Identifies callers by API key, session, ticket or OIDC token, and enforces roles, scopes and rate
// limits. Owns projects and keys.
export {
  assertRole,
  assertScope,
  Caller,
  OpenToVisitors,
  Public,
  Roles,
  Unmetered,
} from './access-rules.js';
export { ApiKeysService } from './api-keys.service.js';
export { AuthModule } from './auth.module.js';
export { challenge } from './challenge.js';
export { CredentialWatcher } from './credential-watcher.js';
export {
  callerKey,
  hasRole,
  hasScopes,
  INTERNAL_PROJECT,
  isVisitor,
  type Principal,
  ROLES,
} from './principal.js';
export { ensureProject, isProject, lockProject, ProjectsService } from './projects.service.js';
export { RateLimiter } from './rate-limiter.js';
export { oauthScopesFor } from './sign-on/oauth-scopes.js';
export { SignOnService } from './sign-on/sign-on.service.js';
export { SignOnSettings } from './sign-on/sign-on.settings.js';
export { TicketsService } from './tickets.service.js';
export { type Issuer, TokenIssuer } from './token-issuer.js';
export { VisitorMeter } from './visitor-meter.js';
