import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Input, type Item, type ListRoute, ServiceClient } from './client/index.js';
import { type Columns, type JsonOption, printNote, printResult, table } from './output/index.js';

export interface ListOptions extends JsonOption {
  limit: number;
}

/** The default `--limit` of a list that grows with use. It is the API's page size. */
export const DEFAULT_LIST_LIMIT = 20;

export function jsonCommand(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).option('--json', 'print JSON');
}

export function listCommand(
  parent: Command,
  usage: string,
  description: string,
  defaultLimit = Infinity,
) {
  const limit = new Option('--limit <count>', 'how many, or "all"')
    .argParser(countOrAll)
    .default(defaultLimit, defaultLimit === Infinity ? 'all' : undefined);
  return jsonCommand(parent, usage, description).addOption(limit);
}

export interface ScopeOption extends JsonOption {
  scope: string;
}

export function inScope(command: Command): Command {
  return command.requiredOption('--scope <scope>', 'the scope');
}

/** Prints a table, or under `--json` an array, and says so if the list goes on. */
export async function printList<R extends ListRoute>(
  { json, limit }: ListOptions,
  route: R,
  input: Input<'get', R>,
  columns: Columns<Item<R>>,
): Promise<void> {
  const found = await new ServiceClient().list(route, input, limit + 1);
  printResult({ json }, found.slice(0, limit), (items) => table(items, columns));
  if (found.length > limit) printNote(`There are more than ${limit}. Add --limit all to see them.`);
}

function countOrAll(value: string): number {
  if (value === 'all') return Infinity;
  if (/^[1-9]\d*$/.test(value)) return Number(value);
  throw new InvalidArgumentError('Give a whole number above 0, or "all".');
}
