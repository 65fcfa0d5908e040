import { Controller, Get, HttpCode, Post, Req, Res } from '@nestjs/common';
import { GraphQLSchemaHost } from '@nestjs/graphql';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { type ExecutionResult, GraphQLError, parse, validate } from 'graphql';
import { createHandler, type OperationArgs, type RequestParams } from 'graphql-sse';
import { withCodes } from '../common/graphql/graphql-errors.js';
import { assertWithinLimits, MAX_QUERY_TOKENS } from '../common/graphql/query-limits.js';
import { EventStream, whileConnected } from '../common/http/event-stream.js';
import { Problem } from '../common/problem.js';
import { OpenToVisitors, ROLES, Roles, Unmetered } from '../modules/auth/index.js';

type StreamContext = Record<string, unknown>;

/** The graphql-sse protocol in its distinct-connections mode. Resolvers apply their own rules. */
@ApiExcludeController()
@Controller('graphql/stream')
@Roles(...ROLES)
export class GraphqlStreamController {
  private readonly handle = createHandler<FastifyRequest, StreamContext, StreamContext>({
    authenticate: () => null,
    validate: () => [],
    onSubscribe: ({ context }, params) => this.prepare(params, context),
    onNext: (_context, { raw }, result) =>
      result.errors && {
        ...(result as ExecutionResult),
        errors: withCodes(result.errors, raw).map(({ error }) => error),
      },
  });

  constructor(private readonly host: GraphQLSchemaHost) {}

  @Get()
  @Unmetered()
  @OpenToVisitors()
  subscribeByUrl(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    return this.subscribe(request, reply);
  }

  @Post()
  @HttpCode(200)
  @Unmetered()
  @OpenToVisitors()
  async subscribe(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const [body] = await this.handle({
      method: request.method,
      url: request.url,
      headers: new Map([
        ['accept', 'text/event-stream'],
        ['content-type', 'application/json'],
      ]),
      body: (request.body ?? null) as Record<string, unknown> | null,
      raw: request,
      context: { request, signal: whileConnected(reply) },
    });
    if (body === null || typeof body === 'string') {
      throw Problem.invalid(
        'Send one operation as {query, variables, operationName}, by POST if it is a mutation.',
      );
    }
    reply.raw.once('close', () => void body.return(undefined));
    await new EventStream(reply).pipe(body);
  }

  /**
   * Parses and validates an operation. It throws on errors, since graphql-sse drops a result that
   * has no `data`.
   */
  private prepare(
    { query, variables, operationName }: RequestParams,
    contextValue: StreamContext,
  ): OperationArgs<StreamContext> {
    const { schema } = this.host;
    try {
      const document = parse(query, { maxLexicalTokens: MAX_QUERY_TOKENS });
      const errors = validate(schema, document);
      if (errors.length > 0) throw Problem.invalid(errors.map(({ message }) => message).join(' '));
      assertWithinLimits(schema, document, variables ?? undefined);
      return { schema, document, operationName, variableValues: variables, contextValue };
    } catch (error) {
      throw error instanceof GraphQLError ? Problem.invalid(error.message) : error;
    }
  }
}
