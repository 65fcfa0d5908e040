import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import ts from 'typescript';
import { declaredSettings } from '../../src/common/settings/setting.js';
import { EVENT_DATA, payloadOf } from '../../src/modules/webhooks/events/event-data.js';
import type { Api } from './api.js';
import { schemaBreaks } from './api-breaks.js';
import { shippedCodes } from './codes.js';
import { allCommands } from './commands.js';
import { mcpClient } from './mcp-client.js';
import { ROOT } from './programs.js';

export type Surface = Awaited<ReturnType<typeof surfaceOf>>;

/** Their defaults depend on the cores and the memory, so no release promises a number. */
const DEFAULTS_BY_MACHINE = ['FOOTNOTE_MODEL_THREADS', 'FOOTNOTE_MODEL_COPIES'];

const read = (file: string) => readFileSync(join(ROOT, file), 'utf8');

/** What a release promises besides its OpenAPI document and GraphQL schema. */
export async function surfaceOf(api: Api) {
  const commands = Object.entries(await allCommands());
  return {
    commands: Object.fromEntries(commands.map(([name, command]) => [name, usageOf(command)])),
    tools: await toolsOf(api),
    webhooks: Object.fromEntries(
      Object.keys(EVENT_DATA).map((type) => [type, webhookBodyOf(type)]),
    ),
    settings: await settingsOf(),
    codes: shippedCodes(),
    exports: [...Object.keys(JSON.parse(read('package.json')).exports), ...clientExports()],
  };
}

/** Lists the breaking changes to commands, MCP tools, webhooks, settings, codes and exports. */
export function surfaceBreaks(old: Surface, now: Surface): string[] {
  const gone = (kind: 'codes' | 'exports') =>
    old[kind].filter((name) => !now[kind].includes(name)).map((name) => `${name} is gone`);
  return [
    ...Object.entries(old.commands).flatMap(([name, usage]) =>
      schemaBreaks(`footnote ${name}`, usage, now.commands[name], 'sent'),
    ),
    ...Object.entries(old.tools).flatMap(([name, { input, output }]) => [
      ...schemaBreaks(`tool ${name} input`, input, now.tools[name]?.input, 'sent'),
      ...schemaBreaks(`tool ${name} output`, output, now.tools[name]?.output, 'received'),
    ]),
    ...Object.entries(old.webhooks).flatMap(([type, body]) =>
      schemaBreaks(`webhook ${type}`, body, now.webhooks[type], 'received'),
    ),
    ...Object.entries(old.settings).flatMap(([name, setting]) =>
      schemaBreaks(name, setting, now.settings[name], 'sent'),
    ),
    ...gone('codes'),
    ...gone('exports'),
  ];
}

/**
 * A command's usage as the JSON Schema of an object, whose fields are the flags and the places of
 * the arguments.
 */
function usageOf({ options, registeredArguments }: Command) {
  const parts = [
    ...registeredArguments.map(({ required, variadic, argChoices }, index) => ({
      name: `argument ${index + 1}`,
      required,
      schema: { type: variadic ? 'array' : 'string', enum: argChoices },
    })),
    ...options.map(({ long, mandatory, required: takesValue, argChoices, defaultValue }) => ({
      name: long,
      required: mandatory,
      schema: {
        type: takesValue ? 'string' : 'boolean',
        enum: argChoices,
        default: defaultValue?.toString(),
      },
    })),
  ];
  return {
    properties: Object.fromEntries(parts.map(({ name, schema }) => [name, schema])),
    required: parts.filter(({ required }) => required).map(({ name }) => name),
  };
}

async function toolsOf(api: Api) {
  const client = await mcpClient(api);
  const { tools } = await client.listTools().finally(() => client.close());
  return Object.fromEntries(
    tools.map(({ name, inputSchema, outputSchema }) => [
      name,
      // Below their first level, results are schemas of the OpenAPI document.
      { input: inputSchema, output: firstLevelOf(outputSchema) },
    ]),
  );
}

function firstLevelOf({ properties, required }) {
  const types = Object.keys(properties).map((name) => [name, { type: properties[name].type }]);
  return { properties: Object.fromEntries(types), required };
}

/** The JSON Schema of a delivery's body, from a sample that the service's own code builds. */
function webhookBodyOf(type: string) {
  const source = Object.entries(EVENT_DATA[type]).map(([name, kind]) => [
    name,
    kind === 'number' ? 0 : '',
  ]);
  const schemaOf = (value) => ({
    type: typeof value,
    ...(typeof value === 'object' && {
      properties: Object.fromEntries(Object.keys(value).map((key) => [key, schemaOf(value[key])])),
    }),
  });
  return schemaOf(payloadOf(type, new Date(), Object.fromEntries(source)));
}

/** Every documented variable, with its type and default where a class declares them. */
async function settingsOf() {
  for (const file of readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' }))
    if (file.endsWith('.settings.ts')) await import(join(ROOT, 'src', file));
  const declared = new Map(
    [...declaredSettings].flatMap(([Settings, declarations]) =>
      declarations.map(({ variable, property, type }) => [
        variable,
        {
          type: type.name.toLowerCase(),
          default: DEFAULTS_BY_MACHINE.includes(variable) ? undefined : new Settings()[property],
        },
      ]),
    ),
  );
  const names = read('docs/settings.md').match(/(?<=^\| `)[A-Z_*]+/gm);
  return Object.fromEntries(names.map((name) => [name, declared.get(name) ?? {}]));
}

/**
 * The names that `footnote/client` exports, and the public members of its classes and interfaces.
 */
function clientExports(): string[] {
  const entry = join(ROOT, 'src/client/index.ts');
  const options = { module: ts.ModuleKind.NodeNext, noLib: true, types: [] };
  const program = ts.createProgram([entry], options);
  const checker = program.getTypeChecker();
  const isPublic = ({ valueDeclaration: member }: ts.Symbol) =>
    member && !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private);
  return checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))
    .flatMap((exported) => {
      const { members, declarations } = checker.getAliasedSymbol(exported);
      const isGenerated = declarations[0].getSourceFile().fileName.includes('.generated.');
      const own = isGenerated ? [] : [...(members?.values() ?? [])].filter(isPublic);
      return [exported.name, ...own.map(({ name }) => `${exported.name}.${name}`)];
    });
}
