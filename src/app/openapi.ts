import type { INestApplication } from '@nestjs/common';
import { TypeMetadataStorage } from '@nestjs/graphql';
import { ApiSchema, DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { PRODUCT_VERSION } from '../common/product.js';
import { openResponseEnums } from './open-enums.js';

export const API_PAGE = '/docs';
export const API_DOCUMENT = '/openapi.json';

const text = (description: string) => ({ type: 'string', description });

function describeApi(app: INestApplication): OpenAPIObject {
  nameSchemasAsInGraphql();
  const base = new DocumentBuilder()
    .setTitle('Footnote')
    .setDescription('Answers from your own documents, with every claim tied to a checked span.')
    .setVersion(PRODUCT_VERSION)
    .setLicense('MIT', 'https://opensource.org/license/mit')
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'API key' })
    .build();
  const document = SwaggerModule.createDocument(app, base, {
    operationIdFactory: (_controller, method) => method,
  });
  document.components = {
    ...document.components,
    responses: {
      Problem: {
        description: 'A refusal or a failure (RFC 9457)',
        content: {
          'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } },
        },
      },
    },
    schemas: {
      ...document.components?.schemas,
      Problem: {
        type: 'object',
        required: ['type', 'title', 'status', 'code', 'detail', 'traceId'],
        properties: {
          type: text('A URN made from `code`.'),
          title: text('The name of the status.'),
          status: { type: 'integer' },
          code: text('What went wrong, for programs.'),
          detail: text('What to do, for people.'),
          traceId: text('Finds the request in logs and traces.'),
          retryAfter: { type: 'integer', description: 'Seconds to wait, as in `Retry-After`.' },
        },
      },
    },
  };
  for (const path of Object.values(document.paths)) {
    for (const operation of [path.get, path.post, path.put, path.patch, path.delete]) {
      if (operation) operation.responses.default = { $ref: '#/components/responses/Problem' };
    }
  }
  openResponseEnums(document);
  return document;
}

/** Generated clients name their types after the schemas, so a class's own name must not show. */
function nameSchemasAsInGraphql(): void {
  const types = [
    ...TypeMetadataStorage.getObjectTypesMetadata(),
    ...TypeMetadataStorage.getInputTypesMetadata(),
  ];
  for (const { name, target } of types) ApiSchema({ name })(target);
}

/** The document is built on first use, which keeps it out of the start. */
export function serveApiDescription(app: INestApplication): void {
  SwaggerModule.setup(API_PAGE, app, () => describeApi(app), {
    jsonDocumentUrl: API_DOCUMENT,
    raw: ['json'],
    customSiteTitle: 'Footnote API',
    swaggerOptions: { validatorUrl: null },
  });
}
