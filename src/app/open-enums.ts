import type { OpenAPIObject } from '@nestjs/swagger';

type Node = Record<string, unknown>;

/**
 * Rewrites the `enum` of each response schema as `x-extensible-enum`. A later version may add
 * values, which a generated client would otherwise reject. Request schemas keep their closed lists.
 */
export function openResponseEnums({ paths, components }: OpenAPIObject): void {
  const schemas = components?.schemas ?? {};
  const requestSchemas = new Set([...nodesIn(paths)].map(({ requestBody }) => requestBody));
  // A set's iterator also visits what is added on the way, so this follows nested references.
  for (const schema of requestSchemas) {
    for (const { $ref } of nodesIn(schema))
      if (typeof $ref === 'string')
        requestSchemas.add(schemas[$ref.slice($ref.lastIndexOf('/') + 1)]);
  }
  const responseSchemas = Object.values(schemas).filter((schema) => !requestSchemas.has(schema));
  for (const node of nodesIn(responseSchemas)) {
    if (!Array.isArray(node.enum)) continue;
    node['x-extensible-enum'] = node.enum.filter((value) => value !== null);
    delete node.enum;
  }
}

function* nodesIn(value: unknown): Generator<Node> {
  if (typeof value !== 'object' || value === null) return;
  yield value as Node;
  for (const child of Object.values(value)) yield* nodesIn(child);
}
