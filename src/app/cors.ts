import type { FastifyInstance } from 'fastify';
import type { CorsSettings } from '../common/http/cors.settings.js';

const EXPOSED_HEADERS = [
  'content-disposition',
  'etag',
  'footnote-degraded',
  'location',
  'retry-after',
  'www-authenticate',
];

/** Call it before any hook that can refuse, so that a page can read the refusal too. */
export function allowOrigins(server: FastifyInstance, { origins }: CorsSettings): void {
  if (origins.length === 0) return;
  // No `credentials`: another site must show a key or token, and never rides on a cookie.
  void server.register(import('@fastify/cors'), {
    origin: origins,
    methods: ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'],
    exposedHeaders: EXPOSED_HEADERS,
    strictPreflight: false,
    maxAge: 600,
  });
}
