import type { FastifyRequest } from 'fastify';
import { GraphQLError } from 'graphql';
import { asProblem, problemDetails } from '../http/as-problem.js';
import { traceparentOf } from '../http/request-trace.js';
import { Problem } from '../problem.js';
import { traceIdOf } from '../tracing.js';

const WRONG_ROUTE = 'Send a document that holds a subscription to /graphql/stream.';

export interface CodedError {
  error: GraphQLError;
  problem: Problem;
}

/** Gives each error the `code` that REST would, and hides the message of an unexpected one. */
export function withCodes(errors: readonly GraphQLError[], request: FastifyRequest): CodedError[] {
  const traceId = traceIdOf(traceparentOf(request));
  return errors
    .flatMap(unwrap)
    .map(({ message, nodes, source, positions, path, originalError }) => {
      const isQueryError = !originalError || originalError instanceof GraphQLError;
      const problem =
        isQueryError && !path ? Problem.invalid(message) : asProblem(originalError, traceId);
      const { type, title, detail, ...extensions } = problemDetails(problem, traceId);
      return {
        problem,
        error: new GraphQLError(detail, { nodes, source, positions, path, extensions }),
      };
    });
}

/** Mercurius wraps syntax and validation errors in one error of its own. */
function unwrap(error: GraphQLError): GraphQLError[] {
  const { originalError, extensions } = error;
  // This is how Nest's driver refuses a subscription, with advice to use a WebSocket.
  if (extensions.code === 'BAD_REQUEST') return [new GraphQLError(WRONG_ROUTE)];
  if (
    !originalError ||
    !('code' in originalError) ||
    !String(originalError.code).startsWith('MER_')
  )
    return [error];
  const inner = 'errors' in originalError ? (originalError.errors as Error[]) : [originalError];
  return inner.map(
    (cause) =>
      new GraphQLError(
        cause.message,
        cause instanceof GraphQLError ? { source: cause.source, positions: cause.positions } : {},
      ),
  );
}
