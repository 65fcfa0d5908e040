import type { FastifyRequest } from 'fastify';
import { adoptTraceparent } from '../tracing.js';

const adopted = new WeakMap<object, string>();

/** The trace that this request belongs to: the caller's, or one begun for it. */
export function traceparentOf(request: Pick<FastifyRequest, 'headers'>): string {
  let traceparent = adopted.get(request);
  if (!traceparent)
    adopted.set(request, (traceparent = adoptTraceparent(request.headers.traceparent)));
  return traceparent;
}

/** Makes the request's own span the parent of the work that the request causes. */
export function setTraceparent(request: FastifyRequest, traceparent: string): void {
  adopted.set(request, traceparent);
}
