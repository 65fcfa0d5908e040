import type { Command } from 'commander';
import pLimit from 'p-limit';
import type { Report, Task } from '../../client/index.js';
import { type Schema, ServiceClient } from '../client/index.js';
import { oneLine, printResult, style } from '../output/index.js';
import { listCommand, type ListOptions } from '../subcommands.js';
import { describeReport } from '../tasks/describe-report.js';
import { explainMissingReport } from '../tasks/describe-task.js';
import { followTask, withReport } from '../tasks/run-task.js';

interface StaleOptions extends ListOptions {
  scope?: string;
  askAgain?: boolean;
}

type Entry = Schema<'StaleReport'> & { renewal?: Task; report?: Report | null };

const RENEWAL_CONCURRENCY = 4;

export function register(program: Command): void {
  listCommand(
    program,
    'stale',
    'List the stored answers that rest on text which has changed or gone',
  )
    .option('--scope <scope>', 'only answers from this scope')
    .option('--ask-again', 'ask each of those questions again, and print the answers')
    .action(listStale);
}

async function listStale({ scope, limit, askAgain, json }: StaleOptions): Promise<void> {
  const client = new ServiceClient();
  const stale = await client.list('/v1/stale-reports', { query: { scope } }, limit);
  const limiter = pLimit(RENEWAL_CONCURRENCY);
  const entries = askAgain
    ? await Promise.all(stale.map((entry) => limiter(renew, client, entry)))
    : stale;
  printResult({ json }, entries, () => entries.map(describe).join('\n\n') || 'No answer is stale.');
}

async function renew(client: ServiceClient, entry: Entry): Promise<Entry> {
  const { taskId } = entry;
  const task = await client.post('/v1/research-tasks/{taskId}/renewal', { path: { taskId } });
  const { task: renewal, report } = await withReport(client, await followTask(client, task));
  return { ...entry, renewal, report };
}

function describe({ taskId, question, freshness, renewal, report }: Entry): string {
  return [
    `${style.bold(oneLine(question))}  ${style.dim(taskId)}`,
    ...freshness.citations
      .filter(({ state }) => state === 'changed' || state === 'removed')
      .flatMap(({ state, before, after }) => [
        `  ${oneLine(before.documentId)}:${(after ?? before).startLine} ${state}`,
        style.red(`    - ${oneLine(before.quote)}`),
        ...(after ? [style.green(`    + ${oneLine(after.quote)}`)] : []),
      ]),
    ...(renewal ? describeRenewal(renewal, report) : []),
  ].join('\n');
}

function describeRenewal(task: Task, report: Entry['report']): string[] {
  const outcome = report ? describeReport(report) : explainMissingReport(task);
  return [
    `  Asked again as ${task.taskId}: ${task.status}`,
    '',
    outcome.replace(/^(?=.)/gm, '    '),
  ];
}
