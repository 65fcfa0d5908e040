const METHODS = ['get', 'put', 'post', 'delete', 'patch'];

/** What a program that was written against the OpenAPI document `old` would trip over in `now`. */
export function restBreaks(old, now): string[] {
  const breaks: string[] = [];
  const compared = new Set<string>();
  const resolve = (document, schema) => {
    const name = (schema?.$ref ?? schema?.allOf?.[0]?.$ref)?.split('/').pop();
    return name ? { ...document.components.schemas[name], ...schema, name } : schema;
  };

  /** The caller `sends` a value, which must still be taken, or gets one, which must still fit. */
  function compare(where: string, before, after, sends: boolean): void {
    const [was, is] = [resolve(old, before), resolve(now, after)];
    if (!was) return;
    if (!is) return void breaks.push(`${where} is gone`);
    const [narrow, wide] = sends ? [was, is] : [is, was];
    if (was.type !== is.type) breaks.push(`${where} has another type`);
    if (narrow.nullable && !wide.nullable)
      breaks.push(`${where} differs in whether it may be null`);
    if (is.enum && was.enum?.some((value) => !is.enum.includes(value)))
      breaks.push(`${where} has lost a value`);
    if (sends && isTighter(was, is)) breaks.push(`${where} has a tighter limit`);
    if (was.name && compared.has(`${was.name} ${is.name} ${sends}`)) return;
    compared.add(`${was.name} ${is.name} ${sends}`);
    for (const name of wide.required ?? []) {
      if (!narrow.required?.includes(name))
        breaks.push(`${where}.${name} is ${sends ? 'now' : 'no longer'} required`);
    }
    for (const [name, property] of Object.entries(was.properties ?? {}))
      compare(`${where}.${name}`, property, is.properties?.[name], sends);
    compare(`${where}[]`, was.items, is.items, sends);
  }

  for (const [path, operations] of Object.entries(old.paths)) {
    for (const method of METHODS.filter((name) => operations[name])) {
      const [where, was, is] = [`${method} ${path}`, operations[method], now.paths[path]?.[method]];
      if (!is) {
        breaks.push(`${where} is gone`);
        continue;
      }
      compare(`${where} parameters`, parametersOf(was), parametersOf(is), true);
      compare(`${where} request`, bodyOf(was.requestBody), bodyOf(is.requestBody), true);
      for (const [status, response] of Object.entries(was.responses))
        compare(`${where} ${status}`, bodyOf(response), bodyOf(is.responses[status]), false);
    }
  }
  return breaks;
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
  return message && (Object.values(message.content ?? {})[0]?.schema ?? {});
}
