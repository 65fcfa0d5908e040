const METHODS = ['get', 'put', 'post', 'delete', 'patch'];

/** Lists the breaking changes from the OpenAPI document `old` to `now`. */
export function restBreaks(old, now): string[] {
  const [before, after] = [old, now].map(dereferenced);
  return [
    ...Object.keys(before.paths).flatMap((path) =>
      METHODS.filter((method) => before.paths[path][method]).flatMap((method) =>
        operationBreaks(
          `${method} ${path}`,
          before.paths[path][method],
          after.paths[path]?.[method],
        ),
      ),
    ),
    // Generated clients name their types after the schemas.
    ...Object.keys(before.schemas).flatMap((name) =>
      after.schemas[name] ? [] : `the schema ${name} is gone`,
    ),
    // No route refers to these by a JSON media type.
    ...['TaskEvent', 'Problem'].flatMap((name) =>
      schemaBreaks(name, before.schemas[name], after.schemas[name], 'received'),
    ),
  ];
}

/**
 * Lists a schema's breaking changes. A value that was `sent` must still be accepted, and one that
 * is `received` must fit the old schema.
 */
export function schemaBreaks(where: string, was, is, way: 'sent' | 'received'): string[] {
  if (!was) return [];
  if (!is) return [`${where} is gone`];
  const sent = way === 'sent';
  const [narrow, wide] = sent ? [was, is] : [is, was];
  return [
    ...faults(where, {
      'has another type': String(was.type) !== String(is.type),
      'differs in whether it may be null': narrow.nullable && !wide.nullable,
      'has lost a value': is.enum && (was.enum?.some((value) => !is.enum.includes(value)) ?? sent),
      'has a tighter limit': sent && isTighter(was, is),
      'has another default': sent && String(was.default) !== String(is.default),
    }),
    ...(wide.required ?? [])
      .filter((name) => !narrow.required?.includes(name))
      .map((name) => `${where}.${name} is ${sent ? 'now' : 'no longer'} required`),
    ...Object.entries(was.properties ?? {}).flatMap(([name, property]) =>
      schemaBreaks(`${where}.${name}`, property, is.properties?.[name], way),
    ),
    ...schemaBreaks(`${where}[]`, was.items, is.items, way),
  ];
}

function operationBreaks(where: string, was, is): string[] {
  if (!is) return [`${where} is gone`];
  const [rolesBefore, roles] = [was['x-roles'], is['x-roles']];
  return [
    ...faults(where, {
      'has another operation id': was.operationId !== is.operationId,
      'now needs a body': is.requestBody?.required && !was.requestBody?.required,
      'is closed to a caller':
        roles && (rolesBefore?.some((role) => !roles.includes(role)) ?? true),
    }),
    ...schemaBreaks(`${where} parameters`, parametersOf(was), parametersOf(is), 'sent'),
    ...schemaBreaks(`${where} request`, bodyOf(was.requestBody), bodyOf(is.requestBody), 'sent'),
    ...Object.entries(was.responses).flatMap(([status, response]) =>
      schemaBreaks(
        `${where} ${status}`,
        bodyOf(response),
        bodyOf(is.responses[status]),
        'received',
      ),
    ),
  ];
}

function faults(where: string, found: Record<string, unknown>): string[] {
  return Object.keys(found).flatMap((fault) => (found[fault] ? `${where} ${fault}` : []));
}

/**
 * Puts each schema, with its `name`, in place of the references to it. None refers to itself.
 * Open lists of values are closed, since the service must keep to those that it names today.
 */
export function dereferenced({ paths, components: { schemas } }) {
  const resolve = (value) =>
    JSON.parse(JSON.stringify(value), (_, node) => {
      const name = /schemas\/(\w+)$/.exec(node?.$ref)?.[1];
      if (name) return { ...resolve(schemas[name]), name };
      if (node?.['x-extensible-enum'])
        return { ...node, enum: [...node['x-extensible-enum'], ...(node.nullable ? [null] : [])] };
      return node?.allOf ? { ...node.allOf[0], ...node } : node;
    });
  return resolve({ paths, schemas });
}

function isTighter(was, is): boolean {
  return (
    ['minimum', 'minLength', 'minItems'].some((limit) => is[limit] > (was[limit] ?? -Infinity)) ||
    ['maximum', 'maxLength', 'maxItems'].some((limit) => is[limit] < (was[limit] ?? Infinity))
  );
}

function parametersOf({ parameters = [] }) {
  return {
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  };
}

function bodyOf(message) {
  const [type, { schema = {} }] = Object.entries(message?.content ?? {})[0] ?? ['', {}];
  // The first release described a stream of events as a string, which says nothing to compare.
  if (type === 'text/event-stream' && schema.type === 'string') return undefined;
  return message && schema;
}
