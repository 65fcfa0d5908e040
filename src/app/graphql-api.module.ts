import { Module } from '@nestjs/common';
import { GraphQLModule } from '@nestjs/graphql';
import { MercuriusDriver, type MercuriusDriverConfig } from '@nestjs/mercurius';
import type { FastifyRequest } from 'fastify';
import { DateTimeScalar } from '../common/api/index.js';
import { withCodes } from '../common/graphql/graphql-errors.js';
import { assertWithinLimits, MAX_QUERY_TOKENS } from '../common/graphql/query-limits.js';
import type { GraphqlContext } from '../common/http/request-of.js';
import { GraphqlStreamController } from './graphql-stream.controller.js';

@Module({
  imports: [
    GraphQLModule.forRoot<MercuriusDriverConfig>({
      driver: MercuriusDriver,
      autoSchemaFile: true,
      sortSchema: true,
      buildSchemaOptions: { scalarsMap: [{ type: Date, scalar: DateTimeScalar }] },
      graphiql: false,
      fieldResolverEnhancers: ['guards'],
      graphql: { parseOptions: { maxLexicalTokens: MAX_QUERY_TOKENS } },
      context: (request: FastifyRequest): GraphqlContext => ({ request }),
      hooks: {
        preExecution: (schema, document, _context, variables) =>
          assertWithinLimits(schema, document, variables),
      },
      errorFormatter: ({ data, errors }, { reply }) => {
        const coded = withCodes(errors, reply.request);
        // Once execution has begun, errors belong to fields and the response itself is a success.
        const refusal = coded.find(({ error }) => !error.path)?.problem;
        void reply.headers(refusal?.headers ?? {});
        return {
          statusCode: refusal?.status ?? 200,
          response: { data: data ?? null, errors: coded.map(({ error }) => error.toJSON()) },
        };
      },
    }),
  ],
  controllers: [GraphqlStreamController],
})
export class GraphqlApiModule {}
