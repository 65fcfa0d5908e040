import type { Socket } from 'node:net';
import { Logger } from '@nestjs/common';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyInstance } from 'fastify';
import { problemDetails } from '../common/http/as-problem.js';
import { MAX_HEADER_BYTES, MAX_JSON_BYTES, MAX_SEGMENT_LENGTH } from '../common/http/limits.js';
import { sendProblem } from '../common/http/problem.filter.js';
import { traceparentOf } from '../common/http/request-trace.js';
import { Problem } from '../common/problem.js';
import type { RoleName } from '../common/process-role.js';
import { readSettings } from '../common/settings/setting.js';
import { adoptTraceparent, traceIdOf } from '../common/tracing.js';
import { readJsonBodies } from './json-bodies.js';
import { API_DOCUMENT, API_PAGE } from './openapi.js';
import { ServerSettings } from './server.settings.js';

const CLOSE_GRACE_MS = 500;
const WORKER_ROUTES = /^\/(health\/|metrics$)/;

export function createHttpServer(role: RoleName, logRequests: boolean): FastifyAdapter {
  const { trustedProxies } = readSettings(ServerSettings);
  const adapter = new FastifyAdapter({
    bodyLimit: MAX_JSON_BYTES,
    http: { maxHeaderSize: MAX_HEADER_BYTES },
    routerOptions: { maxParamLength: MAX_SEGMENT_LENGTH },
    requestTimeout: 300_000,
    trustProxy: trustedProxies.length > 0 && trustedProxies,
    return503OnClosing: false,
    frameworkErrors: sendProblem,
    clientErrorHandler: replyToMalformedRequest,
  });
  const server = adapter.getInstance();
  readJsonBodies(server);
  server.addHook('onRoute', (route) => {
    // Nest's filter never sees what fails before a handler, such as authentication or parsing.
    if (route.url !== '/graphql') route.errorHandler = sendProblem;
    if (route.url === API_DOCUMENT || route.url.startsWith(API_PAGE))
      route.config = { ...route.config, public: true };
  });
  server.addHook('onRequest', (request, reply, done) => {
    // Most responses can hold document text, so a route must opt in to being stored.
    void reply.headers({ 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' });
    if (role === 'worker' && !WORKER_ROUTES.test(request.routeOptions.url ?? '')) {
      throw Problem.notFound(
        'ROUTE_NOT_FOUND',
        'This process is a worker. Send requests to an API process.',
      );
    }
    done();
  });
  server.addHook('preClose', (done) => {
    setTimeout(() => server.server.closeAllConnections(), CLOSE_GRACE_MS).unref();
    done();
  });
  if (logRequests) logResponses(server);
  return adapter;
}

/** The route's pattern is logged, not the URL, which may hold a token or a search. */
function logResponses(server: FastifyInstance): void {
  const logger = new Logger('Request');
  server.addHook('onResponse', (request, reply, done) => {
    logger.debug({
      msg: `${request.method} ${request.routeOptions.url ?? '(no route)'}`,
      status: reply.statusCode,
      ms: Math.round(reply.elapsedTime),
      credentialId: request.principal?.credentialId,
      traceId: traceIdOf(traceparentOf(request)),
    });
    done();
  });
}

/**
 * Node's HTTP parser has failed, so there is no request object, and the reply is written to the
 * socket.
 */
function replyToMalformedRequest(error: Error & { code?: string }, socket: Socket): void {
  const problem =
    error.code === 'HPE_HEADER_OVERFLOW'
      ? new Problem(
          431,
          'HEADERS_TOO_LARGE',
          `The URL and headers may have ${MAX_HEADER_BYTES} bytes in all.`,
        )
      : Problem.invalid(
          'This is not a complete HTTP/1.1 request. Percent-encode the URL and keep headers to ASCII.',
        );
  const details = problemDetails(problem, traceIdOf(adoptTraceparent(undefined)));
  const body = JSON.stringify(details);
  const head = [
    `HTTP/1.1 ${details.status} ${details.title}`,
    'Content-Type: application/problem+json',
    `Content-Length: ${Buffer.byteLength(body)}`,
    'Connection: close',
  ];
  if (socket.writable) socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  socket.destroySoon();
}
