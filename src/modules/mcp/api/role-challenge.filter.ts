import { type ArgumentsHost, Catch, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { sendProblem } from '../../../common/http/problem.filter.js';
import { requestOf } from '../../../common/http/request-of.js';
import { Problem } from '../../../common/problem.js';
import { challenge } from '../../auth/index.js';
import { discoveryParameters, scopesToAskFor } from './protected-resource.js';

/**
 * Adds an `insufficient_scope` challenge to a 403, which tells an OAuth client that another token
 * could have the role (RFC 6750).
 */
@Catch(Problem)
export class RoleChallengeFilter implements ExceptionFilter<Problem> {
  catch(problem: Problem, host: ArgumentsHost): void {
    const request = requestOf(host);
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    if (problem.code === 'FORBIDDEN') {
      const scopes = scopesToAskFor(request);
      const insufficientScope = {
        error: 'insufficient_scope',
        ...(scopes.length > 0 && { scope: scopes.join(' ') }),
      };
      const parameters = { ...insufficientScope, ...discoveryParameters(request) };
      void reply.header('www-authenticate', challenge('Bearer', parameters));
    }
    sendProblem(problem, request, reply);
  }
}
