import type { Command } from 'commander';
import pLimit from 'p-limit';
import type { StaleReportView } from '../../modules/freshness/index.js';
import { ServiceClient } from '../client/index.js';
import { oneLine, printResult, style, type JsonOption } from '../output/index.js';
import { followTask } from '../tasks/run-task.js';
import { taskPath, type Task } from '../tasks/task.js';

interface StaleOptions extends JsonOption {
  scope?: string;
  askAgain?: boolean;
}

type Entry = StaleReportView & { renewal?: Task };

const RENEWALS_AT_ONCE = 4;

export function register(program: Command): void {
  program
    .command('stale')
    .description('List the stored answers that rest on text which has changed or gone')
    .option('--scope <scope>', 'only answers from this scope')
    .option('--ask-again', 'ask each of those questions again, and wait for the answers')
    .option('--json', 'print JSON')
    .action(async (options: StaleOptions) => {
      const client = new ServiceClient();
      const stale = await client.list<Entry>('/v1/stale-reports', { scope: options.scope });
      const limit = pLimit(RENEWALS_AT_ONCE);
      const entries = options.askAgain
        ? await Promise.all(stale.map((entry) => limit(renew, client, entry)))
        : stale;
      printResult(
        options,
        entries,
        () => entries.map(describe).join('\n\n') || 'No answer is stale.',
      );
    });
}

async function renew(client: ServiceClient, entry: Entry): Promise<Entry> {
  const task = await client.post<Task>(`${taskPath(entry.taskId)}/renewal`);
  return { ...entry, renewal: await followTask(client, task) };
}

function describe({ taskId, question, freshness, renewal }: Entry): string {
  return [
    `${style.bold(oneLine(question))}  ${style.dim(taskId)}`,
    ...freshness.citations
      .filter(({ state }) => state === 'changed' || state === 'removed')
      .flatMap(({ state, before, after }) => [
        `  ${oneLine(before.documentId)}:${(after ?? before).startLine} ${state}`,
        style.red(`    - ${oneLine(before.quote)}`),
        ...(after ? [style.green(`    + ${oneLine(after.quote)}`)] : []),
      ]),
    ...(renewal ? [`  Asked again as ${renewal.taskId}: ${renewal.status}`] : []),
  ].join('\n');
}
