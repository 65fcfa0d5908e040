import { accepted, type Api, type Deployment, type Reply } from '../support/index.js';
import { SITE_ORIGIN } from '../support/visitors.js';
import { encode, objectOf, type Operation, type Shape } from './operation.js';
import { RULES } from './rules.js';

const outcomeOf = ({ status, body, text }: Reply) => ({ status, code: body?.code, text });

/** Every route that the service has registered, whether or not the OpenAPI document has it. */
export async function restOperations(site: Deployment): Promise<Operation[]> {
  const { paths, components } = accepted(await site.api.get('/openapi.json'));
  const described = Object.keys(paths).flatMap((path) =>
    Object.entries(paths[path]).map(([method, operation]) =>
      describedRoute(method.toUpperCase(), path, operation, components.schemas),
    ),
  );
  const others = site.process.logs
    .filter(({ route, method }) => route && method !== 'HEAD' && method !== 'OPTIONS')
    .map(({ route, method }) => otherRoute(String(method), String(route)))
    .filter(({ label }) => !described.some((operation) => operation.label === label));
  return [...described, ...others];
}

function describedRoute(method: string, path: string, operation, schemas): Operation {
  const { operationId, parameters = [], requestBody } = operation;
  const resolve = (schema): Shape => {
    const { $ref, allOf, items, properties } = schema;
    if ($ref || allOf) return resolve(allOf?.[0] ?? schemas[$ref.split('/').at(-1)]);
    const fields = Object.keys(properties ?? {}).map((name) => [name, resolve(properties[name])]);
    return { ...schema, items: items && resolve(items), properties: Object.fromEntries(fields) };
  };
  const parts = ['path', 'query', 'header'].map((name) => ({
    name,
    required: true,
    schema: objectOf(parameters.filter((parameter) => parameter.in === name)),
  }));
  const json = requestBody?.content['application/json']?.schema;
  const body = { name: 'body', required: true, schema: json ? resolve(json) : { type: 'string' } };
  return {
    name: operationId,
    label: `${method} ${path}`,
    protocol: 'REST',
    reads: method === 'GET',
    input: objectOf(requestBody ? [...parts, body] : parts),
    async send(api: Api, input) {
      const query = Object.entries(input.query).flatMap(([name, values]) =>
        [values].flat().map((value) => `${name}=${encode(value)}`),
      );
      const url = `${path.replace(/{(\w+)}/g, (_, name) => encode(input.path[name]))}?${query.join('&')}`;
      const headers = Object.entries(input.header).map(([name, value]) => [
        name,
        /^[ -~]*$/.test(String(value)) ? String(value) : encode(value),
      ]);
      if (json) headers.push(['content-type', 'application/json']);
      if (operationId === 'createVisitorToken') headers.push(['origin', SITE_ORIGIN]);
      const isBytes = Buffer.isBuffer(input.body);
      const content = isBytes ? input.body : json ? JSON.stringify(input.body) : input.body;
      return outcomeOf(
        await api.call(method, url, content, { headers: Object.fromEntries(headers) }),
      );
    },
  };
}

function otherRoute(method: string, route: string): Operation {
  const covers = (name: string) => name.startsWith('/') && `${route}/`.startsWith(`${name}/`);
  const path = route.replace(/:\w+\??|\*/g, 'x');
  return {
    name: Object.keys(RULES).find(covers) ?? route,
    label: `${method} ${route.replace(/:(\w+)/g, '{$1}')}`,
    protocol: 'other',
    reads: method === 'GET',
    input: objectOf([]),
    send: async (api) => outcomeOf(await api.call(method, path, method === 'GET' ? undefined : {})),
  };
}
