import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { CorsSettings } from '../common/http/cors.settings.js';
import type { WidgetsService } from '../modules/widgets/index.js';

const EXPOSED_HEADERS = [
  'content-disposition',
  'etag',
  'footnote-degraded',
  'location',
  'retry-after',
  'www-authenticate',
];

const VISITOR_PATHS = /^\/(v1\/|graphql\b)/;

/**
 * Enables CORS for the configured origins and those of widgets. Call it before authentication is
 * hooked in, so that a page can read a 401 too.
 */
export function allowOrigins(
  server: FastifyInstance,
  { origins }: CorsSettings,
  widgets: WidgetsService,
): void {
  async function allowedFor({ headers, url }: FastifyRequest): Promise<string[]> {
    const { origin, 'sec-fetch-site': site } = headers;
    if (!origin || site === 'same-origin' || origins.includes(origin) || !VISITOR_PATHS.test(url))
      return origins;
    // If the database is unreachable, the route itself reports that.
    const isListed = await widgets.isOriginListed(origin).catch(() => false);
    return isListed ? [...origins, origin] : origins;
  }

  // No `credentials`: another site must show a key or token, and never rides on a cookie.
  void server.register(import('@fastify/cors'), {
    delegator: async (request: FastifyRequest) => ({
      origin: await allowedFor(request),
      methods: ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'],
      exposedHeaders: EXPOSED_HEADERS,
      strictPreflight: false,
      maxAge: 600,
    }),
  });
}
