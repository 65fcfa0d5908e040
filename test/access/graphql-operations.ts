import * as graphql from 'graphql';
import type { Api } from '../support/index.js';
import { messageIn, objectOf, type Operation, type Shape } from './operation.js';

const SCALARS: Record<string, Shape> = {
  Int: { type: 'integer' },
  Float: { type: 'number' },
  Boolean: { type: 'boolean' },
  DateTime: { type: 'string', format: 'date-time' },
  JSON: { type: 'object' },
  Labels: { type: 'object' },
};
const SELECTION_DEPTH = 3;

/** Every root field. Each selects the fields below it, so their resolvers run too. */
export async function graphqlOperations(api: Api): Promise<Operation[]> {
  const { data } = await api.graphql(graphql.getIntrospectionQuery());
  const schema = graphql.buildClientSchema(data);
  return Object.values(graphql.OperationTypeNode).flatMap((kind) =>
    Object.values(schema.getRootType(kind).getFields()).map((field) => operationOf(kind, field)),
  );
}

function operationOf(kind: string, { name, args, type }): Operation {
  const list = (items: string[]) => (items.length > 0 ? `(${items.join(', ')})` : '');
  const variables = list(args.map((arg) => `$${arg.name}: ${arg.type}`));
  const passed = list(args.map((arg) => `${arg.name}: $${arg.name}`));
  const query = `${kind} ${variables} { ${name}${passed} ${selectionOf(type, SELECTION_DEPTH)} }`;
  return {
    name,
    label: `${kind} ${name}`,
    protocol: 'GraphQL',
    reads: kind !== 'mutation',
    input: shapeOfFields(args),
    async send(api, input) {
      const path = kind === 'subscription' ? '/graphql/stream' : '/graphql';
      const reply = await api.post(path, { query, variables: input });
      // A visitor is refused some of the fields below those that it may read.
      const errors = messageIn(reply).errors?.filter(
        ({ path, extensions }) =>
          !(api.key?.startsWith('fnv_') && path?.length > 1 && extensions.code === 'FORBIDDEN'),
      );
      const { status = reply.status, code } = errors?.[0]?.extensions ?? {};
      return { status, code, text: reply.text };
    },
  };
}

function selectionOf(type, depth: number): string {
  const named = graphql.getNamedType(type);
  if (!graphql.isObjectType(named)) return '';
  const fields = Object.values(named.getFields())
    .filter((field) => !field.args.some(graphql.isRequiredArgument))
    .filter((field) => depth > 1 || graphql.isLeafType(graphql.getNamedType(field.type)))
    .map((field) => `${field.name} ${selectionOf(field.type, depth - 1)}`);
  return `{ __typename ${fields.join(' ')} }`;
}

function shapeOfFields(fields): Shape {
  return objectOf(
    fields.map(({ name, type }) => ({
      name,
      required: graphql.isNonNullType(type),
      schema: shapeOf(graphql.getNullableType(type)),
    })),
  );
}

function shapeOf(type): Shape {
  if (graphql.isListType(type))
    return { type: 'array', items: shapeOf(graphql.getNullableType(type.ofType)) };
  if (graphql.isInputObjectType(type)) return shapeOfFields(Object.values(type.getFields()));
  return SCALARS[type.name] ?? { type: 'string' };
}
