import { type Command, Option } from 'commander';
import { SLIS } from '../../modules/slo/classification/classify.js';
import { type Period, PERIOD_NAMES } from '../../modules/slo/time.js';
import { type Filters, type Schema, ServiceClient } from '../client/index.js';
import { BAD_VERDICT } from '../exit-codes.js';
import { list, numberBetween, positiveInteger } from '../options.js';
import { type JsonOption, printResult, table } from '../output/index.js';
import {
  describeBudget,
  describeClassification,
  describeReport,
  describeSeries,
  RULE_COLUMNS,
} from '../slo/describe-slos.js';
import {
  jsonCommand,
  listCommand,
  type ListOptions,
  printList,
  DEFAULT_LIST_LIMIT,
} from '../subcommands.js';

type WindowOptions = JsonOption & { at?: string };
type PeriodOptions = JsonOption & { period: Period };
type RuleOptions = JsonOption & Schema<'AddSloRuleInput'> & { excludedCode?: string[] };

const windowEnd = () => new Option('--at <time>', 'the end of a past window');
const period = () =>
  new Option('--period <period>', 'how far back to look').choices(PERIOD_NAMES).default('day');

export function register(program: Command): void {
  const slo = program.command('slo').description('Show error budgets, latency and cost');
  const command = (usage: string, description: string) => jsonCommand(slo, usage, description);

  slo
    .command('budget', { isDefault: true })
    .description('Show the error budgets. Exits 4 while releases are frozen')
    .option('--json', 'print JSON')
    .addOption(windowEnd())
    .action(showBudget);
  listCommand(
    slo,
    'bad-tasks',
    'List the tasks that spent a budget, the latest first',
    DEFAULT_LIST_LIMIT,
  )
    .addOption(windowEnd())
    .addOption(new Option('--sli <sli>', 'whose budget').choices(SLIS).default('actionable'))
    .action(listBadTasks);
  command('task <taskId>', 'Show how a task counts, with its raw events').action(showTask);
  command('report', 'Show cost, latency percentiles and backlog')
    .addOption(period())
    .action(showReport);
  command('series', 'Show error budget, latency and backlog over time')
    .addOption(period())
    .action(showSeries);
  listCommand(slo, 'rules', 'List the rules, newest first').action(listRules);
  command('add-rule', 'Add a rule for new tasks. What is left out stays as it is')
    .option('--actionable-target <share>', 'such as 0.99', numberBetween(0, 1))
    .option('--actionable-within-seconds <seconds>', 'what "in time" is', positiveInteger)
    .option('--autonomous-target <share>', 'such as 0.95', numberBetween(0, 1))
    .option('--autonomous-within-seconds <seconds>', 'when an open task is bad', positiveInteger)
    .option('--excluded-code <code>', 'a failure that counts neither way; repeatable', list)
    .option('--window-days <days>', 'the length of the rolling window', positiveInteger)
    .option(
      '--fast-burn-rate <rate>',
      'the burn rate that freezes releases',
      numberBetween(1, 100_000),
    )
    .option('--minimum-bad-tasks <count>', 'fewer than this freeze nothing', positiveInteger)
    .action(addRule);
}

async function showBudget({ at, ...options }: WindowOptions): Promise<void> {
  const budget = await new ServiceClient().get('/v1/slo/error-budget', { query: { at } });
  printResult(options, budget, describeBudget);
  if (budget.frozen) process.exitCode = BAD_VERDICT;
}

function listBadTasks({ at, sli, ...options }: ListOptions & Filters<'/v1/slo/bad-tasks'>) {
  return printList(
    options,
    '/v1/slo/bad-tasks',
    { query: { at, sli } },
    {
      DECIDED: (task) => task.decidedAt,
      TASK: (task) => task.taskId,
      PROJECT: (task) => task.projectId,
      REASON: (task) => task.reason,
      EVENT: (task) => task.eventVersion,
      RULE: (task) => task.ruleVersion,
    },
  );
}

async function showTask(taskId: string, options: JsonOption): Promise<void> {
  const task = await new ServiceClient().get('/v1/slo/tasks/{taskId}', { path: { taskId } });
  printResult(options, task, describeClassification);
}

async function showReport({ period, ...options }: PeriodOptions): Promise<void> {
  const report = await new ServiceClient().get('/v1/slo/report', { query: { period } });
  printResult(options, report, describeReport);
}

async function showSeries({ period, ...options }: PeriodOptions): Promise<void> {
  const series = await new ServiceClient().get('/v1/slo/series', { query: { period } });
  printResult(options, series, describeSeries);
}

function listRules(options: ListOptions) {
  return printList(options, '/v1/slo/rules', {}, RULE_COLUMNS);
}

async function addRule({ json, excludedCode, ...fields }: RuleOptions): Promise<void> {
  const body = { ...fields, excludedCodes: excludedCode };
  const rule = await new ServiceClient().post('/v1/slo/rules', { body });
  printResult({ json }, rule, () => table([rule], RULE_COLUMNS));
}
