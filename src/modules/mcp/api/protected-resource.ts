import type { FastifyRequest } from 'fastify';
import { readSettings } from '../../../common/settings/setting.js';
import { oauthScopesFor, SignOnSettings } from '../../auth/index.js';
import { McpSettings } from '../mcp.settings.js';

export const METADATA_PATH = '/.well-known/oauth-protected-resource';

/**
 * Returns the origin at which the caller reaches this service. It may come from request headers, so
 * it is only echoed to that caller and never trusted.
 */
export function publicOrigin({ headers, host }: FastifyRequest): string {
  const scheme = headers['x-forwarded-proto'] === 'https' ? 'https' : 'http';
  return readSettings(McpSettings).publicUrl?.replace(/\/$/, '') ?? `${scheme}://${host}`;
}

export function scopesToAskFor(request: FastifyRequest): string[] {
  return oauthScopesFor(`${publicOrigin(request)}/mcp`, readSettings(SignOnSettings));
}

/**
 * Returns the `WWW-Authenticate` parameters that tell an OAuth client where to get a token (RFC
 * 9728).
 */
export function discoveryParameters(request: FastifyRequest) {
  if (readSettings(SignOnSettings).issuer === undefined) return {};
  return { resource_metadata: `${publicOrigin(request)}${METADATA_PATH}/mcp` };
}
