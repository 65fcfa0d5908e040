// Reads the committed descriptions. promises.e2e-spec.ts checks that the service matches them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as graphql from 'graphql';
import { dereferenced } from '../support/api-breaks.js';
import { allCommands, LIST_COMMANDS } from '../support/commands.js';
import { ROOT } from '../support/index.js';

const read = (file) => readFileSync(join(ROOT, file), 'utf8');
const { paths, schemas } = dereferenced(JSON.parse(read('openapi.json')));
const schema = graphql.buildSchema(read('schema.graphql'));
const commands = await allCommands();

const routes = Object.fromEntries(
  Object.values(paths)
    .flatMap(Object.values)
    .map((route) => [route.operationId, route]),
);
const fields = Object.assign(
  {},
  ...Object.values(graphql.OperationTypeNode).map((kind) => schema.getRootType(kind).getFields()),
);
const types = Object.values(schema.getTypeMap()).filter(
  (type) => 'getFields' in type && !type.name.startsWith('__'),
);
const jsonOf = (message) => message?.content?.['application/json']?.schema;
const replyOf = ({ responses }) => jsonOf(responses[200] ?? responses[201] ?? responses[202]);
const queryOf = ({ parameters }) =>
  parameters.filter((it) => it.in === 'query').map(({ name }) => name);
const lacking = (some, others) =>
  Object.keys(some)
    .filter((name) => !(name in others))
    .sort();
const mapped = (items, entryOf) => Object.fromEntries(items.map(entryOf));

/** A schema as GraphQL writes its type. */
function written(schema, required = true): string {
  const { name, type, format, items, nullable, additionalProperties } = schema;
  const object = additionalProperties?.type === 'string' ? 'Labels' : 'JSON';
  const scalars = { string: 'String', integer: 'Int', number: 'Float', boolean: 'Boolean' };
  const scalar = format === 'date-time' ? 'DateTime' : (scalars[type] ?? object);
  return (items ? `[${written(items)}]` : (name ?? scalar)) + (required && !nullable ? '!' : '');
}
const typeOf = ({ type }) => String(type).replace(/\bID\b/, 'String');

describe('REST and GraphQL', () => {
  const TASK_FIELDS = ['freshness', 'report', 'runs'];
  const RAW_FILES = [
    'documentOriginal',
    'putIngestionFile',
    'documentText',
    'evidence',
    'putDocument',
    'recoveredText',
    'uploadDocuments',
    'usageCsv',
  ];
  const KEYLESS_OR_TEXT = [
    'createSession',
    'createVisitorToken',
    'liveness',
    'metrics',
    'readiness',
    'receivePush',
  ];
  /** What REST says in a header or under a name of its own. */
  const ARGUMENTS = {
    createResearchTask: { idempotencyKey: 'String!', waitSeconds: 'Int' },
    cancelResearchTask: { expectedVersion: 'Int' },
    renewResearchTask: { idempotencyKey: 'String' },
  };
  const shared = Object.keys(routes).filter((name) => name in fields && name !== 'taskEvents');

  it('offer the same operations, but for those that docs/api.md lists', () => {
    expect(lacking(routes, fields)).toEqual(
      [...TASK_FIELDS, ...RAW_FILES, ...KEYLESS_OR_TEXT].sort(),
    );
    expect(lacking(fields, routes)).toEqual([]);
  });

  it('take the same arguments', () => {
    const inRest = ({ operationId, parameters, requestBody }) => ({
      ...mapped(
        parameters.filter((it) => it.in !== 'header'),
        (it) => [it.name, written(it.schema, it.required)],
      ),
      ...(requestBody && { input: written(jsonOf(requestBody), requestBody.required) }),
      ...ARGUMENTS[operationId],
    });
    expect(
      mapped(shared, (name) => [name, mapped(fields[name].args, (it) => [it.name, typeOf(it)])]),
    ).toEqual(mapped(shared, (name) => [name, inRest(routes[name])]));
  });

  it('give the same types', () => {
    expect(mapped(shared, (name) => [name, typeOf(fields[name])])).toEqual({
      ...mapped(shared, (name) => [name, written(replyOf(routes[name]))]),
      researchTask: 'ResearchTask',
    });
  });

  it('have the same fields in each type, null in the same places', () => {
    const both = types.filter(({ name }) => name in schemas);
    const inRest = ({ properties, required = [] }) =>
      mapped(Object.keys(properties), (name) => [
        name,
        written(properties[name], required.includes(name)),
      ]);
    const inGraphql = (type) =>
      mapped(
        Object.values(type.getFields()).filter(
          ({ name }) => type.name !== 'ResearchTask' || !TASK_FIELDS.includes(name),
        ),
        (field) => [field.name, typeOf(field)],
      );
    expect(mapped(both, (type) => [type.name, inGraphql(type)])).toEqual(
      mapped(both, ({ name }) => [name, inRest(schemas[name])]),
    );
  });

  it('give one type to one kind of name', () => {
    const KINDS = {
      ID: /Ids?$|^(corpus|document)Version$/,
      String: /^(scope|cursor)$/,
      DateTime: /At$/,
      Int: /^limit$/,
    };
    const strays = types.flatMap((type) =>
      Object.values(type.getFields())
        .flatMap((field) => [field, ...(field.args ?? [])])
        .filter(({ type }) => graphql.isLeafType(graphql.getNamedType(type)))
        .filter(({ name, type }) =>
          Object.entries(KINDS).some(
            ([kind, names]) => names.test(name) && graphql.getNamedType(type).name !== kind,
          ),
        )
        .map(({ name }) => `${type.name}: ${name}`),
    );
    expect(strays).toEqual([]);
  });

  it('say `status`, and `state` only of a citation', () => {
    const saysState = (type) =>
      Object.values(type.getFields())
        .flatMap((field) => [field, ...(field.args ?? [])])
        .some(({ name }) => name === 'state');
    expect(types.filter(saysState).map(String)).toEqual(['CitationFreshness']);
  });
});

describe('the OpenAPI document', () => {
  it('leaves every list of values in a reply open, and closes those of requests', () => {
    const document = JSON.parse(read('openapi.json'));
    const having = (keyword) =>
      Object.keys(schemas).filter((name) =>
        JSON.stringify(document.components.schemas[name]).includes(`"${keyword}":`),
      );
    const isInput = (name) => name.endsWith('Input');
    expect(having('enum').filter((name) => !isInput(name))).toEqual([]);
    expect(having('x-extensible-enum').filter(isInput)).toEqual([]);
    expect(having('x-extensible-enum')).toContain('ResearchTask');
  });

  it('gives the fields of a server-sent event', () => {
    const { schema } = routes.taskEvents.responses[200].content['text/event-stream'];
    const { type, ...data } = schemas.TaskEvent.properties;
    expect(schema.required).toEqual(['id', 'event', 'data']);
    expect(schema.properties.event.enum).toEqual(type.enum);
    expect(schema.properties.data.properties).toEqual(data);
  });
});

describe('lists', () => {
  const pages = Object.keys(routes).filter((name) => replyOf(routes[name])?.properties?.items);

  it('take limit and cursor, and give items and nextCursor', () => {
    const pagingOf = (route) => [queryOf(route).slice(0, 2), replyOf(route).required];
    const alike = [
      ['limit', 'cursor'],
      ['items', 'nextCursor'],
    ];
    expect(mapped(pages, (name) => [name, pagingOf(routes[name])])).toEqual(
      mapped(pages, (name) => [name, alike]),
    );
  });

  it('never come as a bare array, which could gain no cursor or other field', () => {
    const whole = Object.keys(routes).filter((name) => replyOf(routes[name])?.type === 'array');
    expect(whole).toEqual([]);
  });
});

describe('commands', () => {
  const flagsOf = (name) => commands[name].options.map((option) => option.attributeName());
  const taking = (flag) => Object.keys(commands).filter((name) => flagsOf(name).includes(flag));

  it('that list have a flag for each filter of their route, under its name', () => {
    const filtersOf = (route) =>
      queryOf(route)
        .filter((name) => name !== 'cursor')
        .map((name) => name.replace(/Id$/, ''));
    const lists = taking('limit').filter((name) => name !== 'search');
    expect(mapped(lists, (name) => [name, flagsOf(name)])).toEqual(
      mapped(Object.entries(LIST_COMMANDS), ([name, id]) => [
        name,
        expect.arrayContaining(filtersOf(routes[id])),
      ]),
    );
  });

  it('take --json, unless they serve or print JSON lines', () => {
    const others = Object.keys(commands).filter((name) => !taking('json').includes(name));
    expect(others.sort()).toEqual(['mcp', 'serve', 'start', 'suite export']);
  });

  it('agree on whether a flag takes a value', () => {
    const options = Object.values(commands).flatMap(({ options }) => options);
    const switches = options.filter(({ required }) => !required).map(({ long }) => long);
    expect(options.filter(({ long, required }) => required && switches.includes(long))).toEqual([]);
  });
});
