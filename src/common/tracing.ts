import { randomBytes } from 'node:crypto';
import {
  type Attributes,
  type Context,
  context,
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  SpanStatusCode,
  trace,
  type Tracer,
} from '@opentelemetry/api';

const TRACEPARENT = /^00-(?!0{32})([\da-f]{32})-(?!0{16})([\da-f]{16})-([\da-f]{2})$/;

/**
 * Undefined while tracing is off. Then no span is made, but trace ids are still kept for the logs.
 */
let tracer: Tracer | undefined;

export function recordSpansWith(configured: Tracer): void {
  tracer = configured;
}

/** The caller's W3C `traceparent` if it is well formed, and otherwise a new one. */
export function adoptTraceparent(header: unknown): string {
  if (typeof header === 'string' && TRACEPARENT.test(header)) return header;
  const random = randomBytes(24).toString('hex');
  return `00-${random.slice(0, 32)}-${random.slice(32)}-01`;
}

export function traceIdOf(traceparent: string): string {
  return traceparent.slice(3, 35);
}

export function traceparentFor(span: Span): string {
  const { traceId, spanId, traceFlags } = span.spanContext();
  return `00-${traceId}-${spanId}-0${traceFlags & 1}`;
}

/**
 * Returns the parent for new work in the given trace: the active span, unless that belongs to
 * another trace. So a task that a reviewer resumes stays in the trace of the request that created
 * it.
 */
export function activeTraceparent(traceparent?: string): string {
  const span = tracer && trace.getActiveSpan();
  const active = span && traceparentFor(span);
  if (active && (!traceparent || traceIdOf(traceparent) === traceIdOf(active))) return active;
  return adoptTraceparent(traceparent);
}

/** The parent that a `traceparent` names. With a malformed one, a span starts a trace of its own. */
export function remoteParent(traceparent: unknown): Context {
  const match = typeof traceparent === 'string' ? TRACEPARENT.exec(traceparent) : null;
  if (!match) return ROOT_CONTEXT;
  const [, traceId = '', spanId = '', flags = ''] = match;
  const parent = { traceId, spanId, traceFlags: parseInt(flags, 16), isRemote: true };
  return trace.setSpanContext(ROOT_CONTEXT, parent);
}

/**
 * Runs `work` in a span. Attributes must be ids, codes and counts. Error messages may quote
 * content, so they are not recorded.
 */
export async function inSpan<T>(
  name: string,
  attributes: Attributes,
  work: () => T | Promise<T>,
): Promise<T> {
  if (!tracer) return work();
  return tracer.startActiveSpan(name, { attributes }, (span) => endSpansAfter([span], work));
}

interface TracedMessage {
  id: string;
  topic: string;
  traceparent: string;
}

/** Runs `work`, which publishes a batch, with one producer span in the trace of each message. */
export function whilePublishing<T>(messages: TracedMessage[], work: () => Promise<T>): Promise<T> {
  if (!tracer) return work();
  return endSpansAfter(messages.map(messageSpan(tracer, 'publish', SpanKind.PRODUCER)), work);
}

/** Runs `work` as part of the message's trace, which began in another request or process. */
export function whileProcessing<T>(message: TracedMessage, work: () => Promise<T>): Promise<T> {
  if (!tracer) return work();
  const span = messageSpan(tracer, 'process', SpanKind.CONSUMER)(message);
  return context.with(trace.setSpan(ROOT_CONTEXT, span), () => endSpansAfter([span], work));
}

function messageSpan(spanTracer: Tracer, operation: string, kind: SpanKind) {
  return ({ id, topic, traceparent }: TracedMessage): Span => {
    const attributes = {
      'messaging.system': 'bullmq',
      'messaging.operation.name': operation,
      'messaging.destination.name': topic,
      'messaging.message.id': id,
    };
    return spanTracer.startSpan(
      `${operation} ${topic}`,
      { kind, attributes },
      remoteParent(traceparent),
    );
  };
}

async function endSpansAfter<T>(spans: Span[], work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    for (const span of spans) span.setStatus({ code: SpanStatusCode.ERROR });
    throw error;
  } finally {
    for (const span of spans) span.end();
  }
}
