import { type ArgumentsHost, Catch, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { traceIdOf } from '../tracing.js';
import { asProblem, problemDetails } from './as-problem.js';
import { isGraphql, requestOf } from './request-of.js';
import { traceparentOf } from './request-trace.js';

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    // GraphQL has its own place for errors, and its formatter fills it.
    if (isGraphql(host)) throw error;
    sendProblem(error, requestOf(host), host.switchToHttp().getResponse<FastifyReply>());
  }
}

export function sendProblem(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const traceId = traceIdOf(traceparentOf(request));
  const problem = asProblem(error, traceId);
  if (reply.raw.headersSent) {
    reply.raw.destroy();
    return;
  }
  void reply
    .status(problem.status)
    .headers(problem.headers)
    .type('application/problem+json')
    .send(problemDetails(problem, traceId));
}
