import { type Command, Option } from 'commander';
import type {
  BadTaskView,
  ClassificationView,
} from '../../modules/slo/api/classification.views.js';
import type { ErrorBudgetView } from '../../modules/slo/api/error-budget.views.js';
import type { SloReportView, SloSeriesView } from '../../modules/slo/api/slo-report.views.js';
import type { SloRuleInput, SloRuleView } from '../../modules/slo/api/slo-rule.views.js';
import { SLIS } from '../../modules/slo/classification/classify.js';
import { type Period, PERIOD_NAMES } from '../../modules/slo/time.js';
import { segment, ServiceClient } from '../client/index.js';
import { list, numberBetween, positiveInteger } from '../options.js';
import { type JsonOption, printResult, table } from '../output/index.js';
import {
  describeBudget,
  describeClassification,
  describeReport,
  describeRules,
  describeSeries,
} from '../slo/describe-slos.js';

type WindowOptions = JsonOption & { at?: string };
type PeriodOptions = JsonOption & { period: Period };

const windowEnd = () => new Option('--at <time>', 'the end of a past window');
const period = () =>
  new Option('--period <period>', 'how far back to look').choices(PERIOD_NAMES).default('day');

export function register(program: Command): void {
  const slo = program.command('slo').description('Show error budgets, latency and cost');
  const command = (usage: string, description: string, isDefault = false) =>
    slo.command(usage, { isDefault }).description(description).option('--json', 'print JSON');

  command('budget', 'Show the error budgets. Exits 4 while releases are frozen', true)
    .addOption(windowEnd())
    .action(showBudget);
  command('bad-tasks', 'List the tasks that spent a budget, the latest first')
    .addOption(windowEnd())
    .addOption(new Option('--sli <sli>', 'whose budget').choices(SLIS).default('actionable'))
    .option('--limit <count>', 'how many', positiveInteger, 20)
    .action(listBadTasks);
  command('task <id>', 'Show how a task counts, with its raw events').action(showTask);
  command('report', 'Show cost, latency percentiles and backlog')
    .addOption(period())
    .action(showReport);
  command('series', 'Show error budget, latency and backlog over time')
    .addOption(period())
    .action(showSeries);
  command('rules', 'List the rules, newest first').action(listRules);
  command('add-rule', 'Add a rule for new tasks. What is left out stays as it is')
    .option('--actionable-target <share>', 'such as 0.99', numberBetween(0, 1))
    .option('--actionable-within-seconds <seconds>', 'what "in time" is', positiveInteger)
    .option('--autonomous-target <share>', 'such as 0.95', numberBetween(0, 1))
    .option('--autonomous-within-seconds <seconds>', 'when an open task is bad', positiveInteger)
    .option('--excluded-codes <codes>', 'failures that count neither way', list)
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
  const budget = await new ServiceClient().get<ErrorBudgetView>('/v1/slo/error-budget', { at });
  printResult(options, budget, describeBudget);
  if (budget.frozen) process.exitCode = 4;
}

async function listBadTasks(options: WindowOptions & { sli: string; limit: number }) {
  const { at, sli, limit } = options;
  const bad = await new ServiceClient().list<BadTaskView>('/v1/slo/bad-tasks', { at, sli }, limit);
  printResult(options, bad, () =>
    table(bad, {
      DECIDED: (task) => String(task.decidedAt),
      TASK: (task) => task.taskId,
      PROJECT: (task) => task.projectId,
      REASON: (task) => task.reason,
      EVENT: (task) => task.eventVersion,
      RULE: (task) => task.ruleVersion,
    }),
  );
}

async function showTask(id: string, options: JsonOption): Promise<void> {
  const task = await new ServiceClient().get<ClassificationView>(`/v1/slo/tasks/${segment(id)}`);
  printResult(options, task, describeClassification);
}

async function showReport({ period, ...options }: PeriodOptions): Promise<void> {
  const report = await new ServiceClient().get<SloReportView>('/v1/slo/report', { period });
  printResult(options, report, describeReport);
}

async function showSeries({ period, ...options }: PeriodOptions): Promise<void> {
  const series = await new ServiceClient().get<SloSeriesView>('/v1/slo/series', { period });
  printResult(options, series, describeSeries);
}

async function listRules(options: JsonOption): Promise<void> {
  printResult(options, await new ServiceClient().list<SloRuleView>('/v1/slo/rules'), describeRules);
}

async function addRule({ json, ...input }: JsonOption & SloRuleInput): Promise<void> {
  const rule = await new ServiceClient().post<SloRuleView>('/v1/slo/rules', input);
  printResult({ json }, rule, () => describeRules([rule]));
}
