import { type Command, InvalidArgumentError } from 'commander';
import { ServiceClient } from '../client/index.js';
import { FAILED, NO_ANSWER } from '../exit-codes.js';
import { list, positiveInteger } from '../options.js';
import { print, printError, printJson, StatusLine, type JsonOption } from '../output/index.js';
import { describeReport } from '../tasks/describe-report.js';
import { describeStage, whyNoReport } from '../tasks/describe-task.js';
import { runTask } from '../tasks/run-task.js';

interface AskOptions extends JsonOption {
  scope: string[];
  idempotencyKey?: string;
  maxSteps?: number;
  maxEvidenceChunks?: number;
}

const EXIT_CODES = { answered: 0, no_answer: NO_ANSWER };

export function register(program: Command): void {
  program
    .command('ask')
    .description(
      'Ask a question, and print the answer with its sources. Exits 3 if the documents hold none',
    )
    .argument('<question>', 'in English or Chinese, in quotes')
    .requiredOption('--scope <scope>', 'where to look; repeatable', list)
    .option('--max-steps <count>', 'planner steps allowed', positiveInteger)
    .option('--max-evidence-chunks <count>', 'passages shown to the planner', positiveInteger)
    .option(
      '--idempotency-key <key>',
      'asking again with the same key finds the first task',
      headerValue,
    )
    .option('--json', 'print {task, report}')
    .addHelpText('after', '\nExits 0 when answered, 3 when there is no answer, and 1 otherwise.')
    .action(ask);
}

async function ask(
  question: string,
  { scope, json, idempotencyKey, ...limits }: AskOptions,
): Promise<void> {
  const status = new StatusLine();
  const { task, report } = await runTask(
    new ServiceClient(),
    { question, corpusScope: scope, limits },
    { idempotencyKey, onStage: json ? undefined : (stage) => status.show(describeStage(stage)) },
  ).finally(() => status.clear());

  if (json) printJson({ task, report });
  else if (report) print(describeReport(report));
  if (!report) printError(whyNoReport(task));
  process.exitCode = report ? EXIT_CODES[report.status] : FAILED;
}

function headerValue(value: string): string {
  if (/^[!-~]+$/.test(value)) return value;
  throw new InvalidArgumentError('Give ASCII characters, with no space.');
}
