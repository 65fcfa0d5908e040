export {
  assertRole,
  assertScope,
  Caller,
  OpenToVisitors,
  Public,
  Roles,
  Unmetered,
} from './access-rules.js';
export { ApiKeys } from './api-keys.service.js';
export { AuthModule } from './auth.module.js';
export { challenge } from './challenge.js';
export { CredentialWatch } from './credential-watch.js';
export {
  callerKey,
  hasRole,
  hasScopes,
  INTERNAL_PROJECT,
  isVisitor,
  type Principal,
  type Role,
  ROLES,
} from './principal.js';
export { ensureProject, isProject, lockProject, Projects } from './projects.service.js';
export { RateLimit } from './rate-limit.js';
export { oauthScopesFor } from './sign-on/oauth-scopes.js';
export { SignOn } from './sign-on/sign-on.js';
export { SignOnSettings } from './sign-on/sign-on.settings.js';
export { Tickets } from './tickets.service.js';
export { type Issuer, TokenIssuer } from './token-issuer.js';
export { VisitorMeter } from './visitor-meter.js';
