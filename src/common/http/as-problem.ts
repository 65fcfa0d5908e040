import { STATUS_CODES } from 'node:http';
import { HttpException, Logger } from '@nestjs/common';
import { isOutage } from '../database/outage.js';
import { Problem } from '../problem.js';
import { MAX_JSON_BYTES } from './limits.js';
import { publishProblem } from './problem-channel.js';

const logger = new Logger('Request');

/** The framework's own messages may quote the request, and do not say what to do. */
const REFUSALS: Partial<Record<number, [code: string, detail: string]>> = {
  404: ['ROUTE_NOT_FOUND', 'No such route. /openapi.json lists them.'],
  413: [
    'PAYLOAD_TOO_LARGE',
    `The body is too large. JSON may have up to ${MAX_JSON_BYTES} bytes; documents have their own limit.`,
  ],
  414: ['URI_TOO_LONG', 'A part of the path is too long. Shorten it.'],
  415: ['UNSUPPORTED_MEDIA_TYPE', 'Send the body with Content-Type: application/json.'],
};
const MALFORMED =
  'The request could not be read. Check that the body is valid JSON and the URL is percent-encoded.';

/**
 * Turns a thrown value into what the caller may see. Unexpected errors are logged under `traceId`.
 */
export function asProblem(error: unknown, traceId: string): Problem {
  const problem = problemFor(error, traceId);
  publishProblem(problem);
  return problem;
}

function problemFor(error: unknown, traceId: string): Problem {
  if (error instanceof Problem) return error;
  const status = statusOf(error);
  if (status >= 400 && status < 500) {
    return new Problem(status, ...(REFUSALS[status] ?? ['INVALID_REQUEST', MALFORMED]));
  }
  if (isOutage(error)) {
    logger.warn({ msg: 'A request met an outage', traceId, error });
    const detail = 'The database is unavailable. Send the same request again shortly.';
    return new Problem(503, 'DEPENDENCY_UNAVAILABLE', detail, { 'retry-after': '1' });
  }
  logger.error({ msg: 'A request failed', traceId, error });
  return new Problem(
    500,
    'INTERNAL_ERROR',
    'Something went wrong. Give the traceId to an operator.',
  );
}

/** RFC 9457. `retryAfter` repeats the header, which an error in GraphQL or MCP does not have. */
export function problemDetails({ status, code, message, headers }: Problem, traceId: string) {
  const retryAfter = headers['retry-after'];
  return {
    type: `urn:footnote:problem:${code.toLowerCase().replaceAll('_', '-')}`,
    title: STATUS_CODES[status] ?? 'Error',
    status,
    code,
    detail: message,
    traceId,
    ...(retryAfter && { retryAfter: Number(retryAfter) }),
  };
}

function statusOf(error: unknown): number {
  if (error instanceof HttpException) return error.getStatus();
  const fromFastify =
    error instanceof Error && 'code' in error && String(error.code).startsWith('FST_');
  return fromFastify && 'statusCode' in error ? Number(error.statusCode) : 500;
}
