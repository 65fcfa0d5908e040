import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { type FastifyAdapter, RouteConfig } from '@nestjs/platform-fastify';
import { Problem } from '../../../common/problem.js';
import { MEBIBYTE } from '../../parsing/index.js';

const RAW = 'application/x-footnote-raw';

declare module 'fastify' {
  interface FastifyContextConfig {
    body?: { limit: number; raw?: boolean };
  }
}

/** Raises a route's body limit. With `raw`, the body is a `Buffer`, whatever its content type. */
export const LargeBody = (limit: number, { raw = false } = {}) =>
  RouteConfig({ body: { limit, raw } });

/**
 * Applies `LargeBody` through Fastify hooks, since Nest cannot set a limit or a parser for one
 * route.
 */
@Injectable()
export class LargeBodyHook {
  // In the constructor, because Nest adds the routes before it calls `onModuleInit`.
  constructor(http: HttpAdapterHost<FastifyAdapter>) {
    const server = (http.httpAdapter as FastifyAdapter | null)?.getInstance();
    server?.addContentTypeParser(RAW, { parseAs: 'buffer' }, (_, body, done) => done(null, body));
    server?.addHook('onRoute', (route) => {
      if (!route.config?.body) return;
      const { limit, raw } = route.config.body;
      route.bodyLimit = limit;
      route.preParsing = (request, _reply, payload, done) => {
        const fits = Number(request.headers['content-length'] ?? 0) <= limit;
        // This overlays the header for Fastify. `request.raw` keeps what was sent.
        if (raw) request.headers = { 'content-type': RAW };
        done(fits ? null : tooLarge(limit), payload);
      };
    });
  }
}

function tooLarge(limit: number): Problem {
  const detail = `This route takes at most ${limit / MEBIBYTE} MiB. Split what you are sending.`;
  return new Problem(413, 'PAYLOAD_TOO_LARGE', detail);
}
