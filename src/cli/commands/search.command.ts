import type { Command } from 'commander';
import { ServiceClient } from '../client/index.js';
import { list, positiveInteger } from '../options.js';
import { type JsonOption, printResult } from '../output/index.js';
import { describeSearch } from '../search/describe-search.js';

interface SearchOptions extends JsonOption {
  scope: string[];
  limit?: number;
  explain?: boolean;
}

export function register(program: Command): void {
  program
    .command('search')
    .description('List the passages that best match a question, without making a task')
    .argument('<query>', 'a question or some words, in quotes')
    .requiredOption('--scope <scope>', 'where to look; repeatable', list)
    .option('--limit <count>', 'passages to list, up to 20 (default: 10)', positiveInteger)
    .option('--explain', 'show how the query was read, and why each passage ranked where it did')
    .option('--json', 'print JSON')
    .action(async (query: string, options: SearchOptions) => {
      const { scope: corpusScope, limit, explain } = options;
      const body = { query, corpusScope, limit, explain };
      const result = await new ServiceClient().post('/v1/search', { body });
      printResult(options, result, () => describeSearch(result));
    });
}
