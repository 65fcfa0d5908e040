import type { Command } from 'commander';
import { ServiceClient } from '../client/index.js';
import { positiveInteger, repeated } from '../options.js';
import { type JsonOption, printResult } from '../output/index.js';
import { describeSearch } from '../search/describe-search.js';
import {
  type SearchScopeOptions,
  searchScopeOf,
  withSearchScopeOptions,
} from '../tasks/search-scope-options.js';

interface SearchOptions extends JsonOption, SearchScopeOptions {
  query?: string[];
  limit?: number;
  explain?: boolean;
}

export function register(program: Command): void {
  withSearchScopeOptions(program.command('search'))
    .description('List the passages that best match a question, without making a task')
    .argument('<query>', 'a question or some words, in quotes')
    .option('--query <words>', "the same in the documents' own terms; up to 3", repeated)
    .option('--limit <count>', 'passages to list, up to 20 (default: 10)', positiveInteger)
    .option('--explain', 'show how the query was read, and why each passage ranked where it did')
    .option('--json', 'print JSON')
    .action(async (query: string, options: SearchOptions) => {
      const { query: queries, limit, explain } = options;
      const body = { query, queries, ...searchScopeOf(options), limit, explain };
      const result = await new ServiceClient().post('/v1/search', { body });
      printResult(options, result, () => describeSearch(result));
    });
}
