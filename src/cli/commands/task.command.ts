import { Argument, type Command } from 'commander';
import type { Feedback } from '../../client/index.js';
import { type Filters, ServiceClient } from '../client/index.js';
import { wholeNumber } from '../options.js';
import { type JsonOption, printResult, truncate } from '../output/index.js';
import {
  jsonCommand,
  listCommand,
  type ListOptions,
  printList,
  DEFAULT_LIST_LIMIT,
} from '../subcommands.js';
import { describeReport } from '../tasks/describe-report.js';
import { describeTask } from '../tasks/describe-task.js';
import { followTask, withReport } from '../tasks/run-task.js';

export function register(program: Command): void {
  const task = program.command('task').description('List, show, rate and cancel tasks');
  listCommand(task, 'list', 'List tasks, newest first', DEFAULT_LIST_LIMIT)
    .option('--status <status>', 'only those with this status')
    .option('--search <words>', 'only those whose question holds each of these words')
    .option('--format <format>', 'only grounded-report-v1 (questions) or claim-check-v1 (checks)')
    .option('--scope <scope>', 'only those over this scope')
    .option('--subject <subject>', "only this asker's")
    .option('--supersedes <taskId>', 'only those that ask this one again')
    .option('--created-after <time>', 'only those made then or later, such as 2026-01-31')
    .option('--created-before <time>', 'only those made before then')
    .action(listTasks);
  jsonCommand(task, 'show <taskId>', 'Show a task and its report')
    .option('--wait', 'first wait until it ends or needs a person')
    .action(showTask);
  jsonCommand(task, 'rate <taskId>', 'Rate the answer to a question that you asked')
    .addArgument(new Argument('<rating>').choices(['helpful', 'unhelpful']))
    .option('--comment <text>', 'what was missing or wrong')
    .action(rateTask);
  jsonCommand(task, 'cancel <taskId>', 'Cancel a task. One that has ended stays as it is')
    .option('--expected-version <version>', 'only if it is still at this version', wholeNumber)
    .action(cancelTask);
}

function listTasks({ json, limit, ...query }: ListOptions & Filters<'/v1/research-tasks'>) {
  return printList(
    { json, limit },
    '/v1/research-tasks',
    { query },
    {
      TASK: (task) => task.taskId,
      STATUS: (task) => task.status,
      CREATED: (task) => task.createdAt,
      QUESTION: (task) => truncate(task.question, 60),
    },
  );
}

async function showTask(taskId: string, options: JsonOption & { wait?: boolean }): Promise<void> {
  const client = new ServiceClient();
  const found = await client.get('/v1/research-tasks/{taskId}', { path: { taskId } });
  const outcome = await withReport(client, options.wait ? await followTask(client, found) : found);
  printResult(options, outcome, ({ task, report }) =>
    report ? `${describeTask(task)}\n\n${describeReport(report)}` : describeTask(task),
  );
}

async function rateTask(
  taskId: string,
  rating: Feedback['rating'],
  options: JsonOption & { comment?: string },
): Promise<void> {
  const feedback = await new ServiceClient().put('/v1/research-tasks/{taskId}/feedback', {
    path: { taskId },
    body: { rating, comment: options.comment },
  });
  printResult(options, feedback, () => `Rated ${taskId} as ${rating}.`);
}

async function cancelTask(taskId: string, options: JsonOption & { expectedVersion?: number }) {
  const { expectedVersion: version } = options;
  const task = await new ServiceClient().post('/v1/research-tasks/{taskId}/cancellation', {
    path: { taskId },
    header: { 'if-match': version === undefined ? '*' : `"task-version-${version}"` },
  });
  printResult(options, task, describeTask);
}
