import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { CorsSettings } from '../../../common/http/cors.settings.js';
import { requestOf } from '../../../common/http/request-of.js';
import { Problem } from '../../../common/problem.js';
import { McpSettings } from '../mcp.settings.js';

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

/**
 * Refuses browser requests from origins that are not allowed. Matching `Host` is enough only on
 * loopback, because DNS rebinding sets both headers.
 */
@Injectable()
export class OriginGuard implements CanActivate {
  private readonly allowed: Set<string | undefined>;

  constructor({ origins }: CorsSettings, { publicUrl }: McpSettings) {
    this.allowed = new Set([...origins, publicUrl && new URL(publicUrl).origin]);
  }

  canActivate(context: ExecutionContext): boolean {
    const { headers, host } = requestOf(context);
    const { origin } = headers;
    if (origin === undefined || this.allowed.has(origin) || this.allowed.has('*')) return true;
    if (origin === `http://${host}` && LOOPBACK.test(host)) return true;
    const detail = 'Pages on this origin may not use MCP. Add it to FOOTNOTE_CORS_ORIGINS.';
    throw new Problem(403, 'ORIGIN_NOT_ALLOWED', detail);
  }
}
