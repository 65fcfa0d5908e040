import type { OpenAPIObject } from '@nestjs/swagger';

type Node = Record<string, unknown>;

/**
 * A later release may add values, and a generated client refuses a reply whose value is not in an
 * `enum`. So replies list theirs as `x-extensible-enum`. What is sent keeps its closed lists.
 */
export function openResponseEnums({ paths, components }: OpenAPIObject): void {
  const schemas = components?.schemas ?? {};
  const sent = new Set([...nodesIn(paths)].map(({ requestBody }) => requestBody));
  // A set's iterator also visits what is added on the way, so this follows nested references.
  for (const schema of sent) {
    for (const { $ref } of nodesIn(schema))
      if (typeof $ref === 'string') sent.add(schemas[$ref.slice($ref.lastIndexOf('/') + 1)]);
  }
  const received = Object.values(schemas).filter((schema) => !sent.has(schema));
  for (const node of nodesIn(received)) {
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
