import {
  context,
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  SpanStatusCode,
  trace,
  type Tracer,
} from '@opentelemetry/api';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { setTraceparent } from '../../common/http/request-trace.js';
import { remoteParent, traceparentFor } from '../../common/tracing.js';

const UNTRACED_ROUTES = /^\/(health\/|metrics$)/;

/**
 * Records a span for each request. It names the route's pattern and never the URL, which may hold a
 * token or a document's id.
 */
export function traceRequests(server: FastifyInstance, tracer: Tracer): void {
  const spans = new WeakMap<FastifyRequest, Span>();
  server.addHook('onRequest', (request, { raw: response }, done) => {
    const { method, headers, routeOptions } = request;
    const route = routeOptions.url;
    if (route === undefined || UNTRACED_ROUTES.test(route)) {
      done();
      return;
    }
    const span = tracer.startSpan(
      `${method} ${route}`,
      { kind: SpanKind.SERVER, attributes: { 'http.request.method': method, 'http.route': route } },
      remoteParent(headers.traceparent),
    );
    spans.set(request, span);
    setTraceparent(request, traceparentFor(span));
    // Unlike `onResponse`, this also comes when the caller goes away.
    response.once('close', () => {
      if (response.headersSent) span.setAttribute('http.response.status_code', response.statusCode);
      if (response.statusCode >= 500) span.setStatus({ code: SpanStatusCode.ERROR });
      span.end();
    });
    done();
  });
  // A context that is entered before the body has been read is lost on the way.
  server.addHook('preValidation', (request, _reply, done) => {
    const span = spans.get(request);
    context.with(span ? trace.setSpan(ROOT_CONTEXT, span) : ROOT_CONTEXT, done);
  });
}
