import { randomBytes } from 'node:crypto';
import { type Attributes, ROOT_CONTEXT, SpanStatusCode, context, trace } from '@opentelemetry/api';

const TRACEPARENT = /^00-(?!0{32})([\da-f]{32})-(?!0{16})([\da-f]{16})-([\da-f]{2})$/;
const tracer = trace.getTracer('footnote');

/** The caller's W3C `traceparent` if it is well formed, and otherwise a new one. */
export function adoptTraceparent(header: unknown): string {
  if (typeof header === 'string' && TRACEPARENT.test(header)) return header;
  const random = randomBytes(24).toString('hex');
  return `00-${random.slice(0, 32)}-${random.slice(32)}-01`;
}

export function traceIdOf(traceparent: string): string {
  return traceparent.slice(3, 35);
}

/** The active span as a `traceparent`, or `fallback` when tracing is off. */
export function activeTraceparent(fallback: string): string {
  const active = trace.getActiveSpan()?.spanContext();
  if (!active) return fallback;
  return `00-${active.traceId}-${active.spanId}-0${active.traceFlags & 1}`;
}

/** Runs `work` as part of a trace that began in another request or process. */
export function continueTrace<T>(traceparent: string, work: () => T): T {
  const [, traceId = '', spanId = '', flags = '0'] = TRACEPARENT.exec(traceparent) ?? [];
  const parent = { traceId, spanId, traceFlags: parseInt(flags, 16), isRemote: true };
  return context.with(trace.setSpanContext(ROOT_CONTEXT, parent), work);
}

/** Attributes are ids, codes and counts. Error messages may quote content, so they stay out. */
export function inSpan<T>(
  name: string,
  attributes: Attributes,
  work: () => T | Promise<T>,
): Promise<T> {
  return tracer.startActiveSpan(name, { attributes }, async (span) => {
    try {
      return await work();
    } catch (error) {
      span.setStatus({ code: SpanStatusCode.ERROR });
      throw error;
    } finally {
      span.end();
    }
  });
}
