import type { Command } from 'commander';
import { ServiceClient } from '../client/index.js';
import { positiveInteger } from '../options.js';
import { printResult, shortened, table, type JsonOption } from '../output/index.js';
import { describeReport } from '../tasks/describe-report.js';
import { describeTask } from '../tasks/describe-task.js';
import { followTask, withReport } from '../tasks/run-task.js';
import { taskPath, TASKS, type Task } from '../tasks/task.js';

export function register(program: Command): void {
  const task = program.command('task').description('List, show and cancel tasks');
  task
    .command('list')
    .description('List tasks, newest first')
    .option('--status <status>', 'only those with this status')
    .option('--limit <count>', 'how many', positiveInteger, 20)
    .option('--json', 'print an array of tasks')
    .action(listTasks);
  task
    .command('show <taskId>')
    .description('Show a task and its report')
    .option('--wait', 'first wait until it ends or needs a person')
    .option('--json', 'print {task, report}')
    .action(showTask);
  task
    .command('cancel <taskId>')
    .description('Cancel a task. One that has ended stays as it is')
    .option('--json', 'print the task')
    .action(cancelTask);
}

async function listTasks(options: JsonOption & { status?: string; limit: number }): Promise<void> {
  const tasks = await new ServiceClient().list<Task>(
    TASKS,
    { status: options.status },
    options.limit,
  );
  printResult(options, tasks, () =>
    table(tasks, {
      TASK: (task) => task.taskId,
      STATUS: (task) => task.status,
      CREATED: (task) => task.createdAt,
      QUESTION: (task) => shortened(task.question, 60),
    }),
  );
}

async function showTask(taskId: string, options: JsonOption & { wait?: boolean }): Promise<void> {
  const client = new ServiceClient();
  const found = await client.get<Task>(taskPath(taskId));
  const outcome = await withReport(client, options.wait ? await followTask(client, found) : found);
  printResult(options, outcome, ({ task, report }) =>
    report ? `${describeTask(task)}\n\n${describeReport(report)}` : describeTask(task),
  );
}

async function cancelTask(taskId: string, options: JsonOption): Promise<void> {
  const task = await new ServiceClient().post<Task>(`${taskPath(taskId)}/cancellation`);
  printResult(options, task, describeTask);
}
