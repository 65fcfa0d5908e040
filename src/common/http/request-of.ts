import { type ArgumentsHost, createParamDecorator } from '@nestjs/common';
import type { GqlContextType } from '@nestjs/graphql';
import type { FastifyRequest } from 'fastify';
import { traceparentOf } from './request-trace.js';

export interface GraphqlContext {
  request: FastifyRequest;
}

export function isGraphql(host: ArgumentsHost): boolean {
  return host.getType<GqlContextType>() === 'graphql';
}

/** The HTTP request behind a route or a resolver. */
export function requestOf(host: ArgumentsHost): FastifyRequest {
  return isGraphql(host)
    ? host.getArgByIndex<GraphqlContext>(2).request
    : host.switchToHttp().getRequest<FastifyRequest>();
}

export const Traceparent = createParamDecorator((_: unknown, host) =>
  traceparentOf(requestOf(host)),
);
