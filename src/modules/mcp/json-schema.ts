import type { Type } from '@nestjs/common';
import { generateSchema } from '@nestjs/swagger';

type Schema = Record<string, unknown>;

interface OpenApiSchema extends Schema {
  $ref?: string;
  allOf?: OpenApiSchema[];
  properties?: Record<string, OpenApiSchema>;
  items?: OpenApiSchema;
}

const cache = new Map<Type, Schema>();

/**
 * Converts the OpenAPI schema of an input or a view to JSON Schema. References are inlined, because
 * some hosts cannot follow them.
 */
export function jsonSchemaOf(type: Type): Schema {
  let schema = cache.get(type);
  if (!schema) {
    // The generator looks the root up by class name, so a type with another OpenAPI name needs a
    // subclass.
    const generated = generateSchema(class Root extends (type as Type<object>) {});
    schema = convert(generated.schema as Schema, generated.schemas as Record<string, Schema>);
    cache.set(type, schema);
  }
  return schema;
}

/**
 * Returns only the first level of a type's schema. A host puts every schema into its model's
 * context, and that of a whole report is large.
 */
export function shallowSchemaOf(type: Type): Schema {
  const { properties = {}, required } = jsonSchemaOf(type) as OpenApiSchema;
  const fields = Object.entries(properties).map(
    ([name, field]) => [name, { type: field.type }] as const,
  );
  return { type: 'object', properties: Object.fromEntries(fields), required };
}

function convert(source: OpenApiSchema, named: Record<string, Schema>): Schema {
  const { $ref, allOf, ...own } = source;
  const reference = ($ref ?? allOf?.[0]?.$ref)?.split('/').at(-1);
  if (reference) return convert({ ...named[reference], ...own }, named);

  const { nullable, example, properties, items, ...schema } = own;
  const converted = Object.entries(properties ?? {}).map(
    ([name, property]) => [name, convert(property, named)] as const,
  );
  return {
    ...schema,
    ...(properties && { properties: Object.fromEntries(converted) }),
    ...(items && { items: convert(items, named) }),
    ...(nullable === true && { type: [schema.type, 'null'] }),
  };
}
