import { writeFile } from 'node:fs/promises';
import { Argument, type Command } from 'commander';
import type { paths } from '../../client/index.js';
import { type Schema, ServiceClient } from '../client/index.js';
import { positiveInteger } from '../options.js';
import { type Columns, printResult, truncate, table } from '../output/index.js';
import {
  inScope,
  jsonCommand,
  listCommand,
  type ListOptions,
  printList,
  DEFAULT_LIST_LIMIT,
  type ScopeOption,
} from '../subcommands.js';

type Table = paths['/v1/corpora/{scope}/usage/csv']['get']['parameters']['query']['table'];

interface Period extends ScopeOption {
  days?: number;
}

const TABLES: Table[] = ['answer-rate', 'questions', 'cited-pages', 'uncited-pages', 'gaps'];

const COUNTS: Columns<Schema<'UsageCounts'>> = {
  ASKED: (row) => row.asked,
  ANSWERED: ({ answerRate }) => (answerRate === null ? null : `${Math.round(answerRate * 100)}%`),
  HELPFUL: (row) => row.helpful,
  UNHELPFUL: (row) => row.unhelpful,
};

const PAGE: Columns<Schema<'DocumentUse'>> = {
  DOCUMENT: (page) => page.documentId,
  TITLE: (page) => truncate(page.title, 60),
};

const withDaysOption = (command: Command) =>
  inScope(command).option(
    '--days <count>',
    'how many days to look back, by default 30',
    positiveInteger,
  );

export function register(program: Command): void {
  const usage = program.command('usage').description('See what is asked and cited in a scope');
  withDaysOption(jsonCommand(usage, 'rate', 'Show the answer rate, day by day')).action(showRate);
  withDaysOption(
    listCommand(usage, 'questions', 'List the most asked questions', DEFAULT_LIST_LIMIT),
  ).action(({ scope, days, ...options }: ListOptions & Period) =>
    printList(
      options,
      '/v1/corpora/{scope}/usage/questions',
      { path: { scope }, query: { days } },
      { QUESTION: (row) => truncate(row.question, 60), ...COUNTS },
    ),
  );
  withDaysOption(
    listCommand(usage, 'cited', 'List the most cited documents', DEFAULT_LIST_LIMIT),
  ).action(({ scope, days, ...options }: ListOptions & Period) =>
    printList(
      options,
      '/v1/corpora/{scope}/usage/cited-pages',
      { path: { scope }, query: { days } },
      { ...PAGE, CITED: (page) => page.citations },
    ),
  );
  inScope(listCommand(usage, 'uncited', 'List the documents that no answer has cited')).action(
    ({ scope, ...options }: ListOptions & ScopeOption) =>
      printList(options, '/v1/corpora/{scope}/usage/uncited-pages', { path: { scope } }, PAGE),
  );
  withDaysOption(jsonCommand(usage, 'export', 'Write figures or gaps to a CSV file'))
    .addArgument(new Argument('<table>').choices(TABLES))
    .option('--out <file>', 'by default SCOPE-TABLE.csv')
    .action(exportTable);
}

async function showRate({ scope, ...options }: Period): Promise<void> {
  const input = { path: { scope }, query: { days: options.days } };
  const usage = await new ServiceClient().get('/v1/corpora/{scope}/usage', input);
  printResult(options, usage, ({ days, total }) => {
    const rows = [...days.filter(({ asked }) => asked > 0), { ...total, day: 'in all' }];
    return table(rows, { DAY: (row) => row.day, ...COUNTS });
  });
}

async function exportTable(name: Table, { scope, ...options }: Period & { out?: string }) {
  const input = { path: { scope }, query: { table: name, days: options.days } };
  const csv = await new ServiceClient().download('/v1/corpora/{scope}/usage/csv', input);
  const file = options.out ?? `${scope}-${name}.csv`;
  await writeFile(file, csv);
  printResult(options, { file }, () => file);
}
