import { type Command, InvalidArgumentError } from 'commander';
import { OperatorError } from '../../common/operator-error.js';
import { ServiceClient } from '../client/index.js';
import { FAILED, NO_ANSWER } from '../exit-codes.js';
import { positiveInteger, repeated } from '../options.js';
import type { JsonOption } from '../output/index.js';
import { askAndPrint } from '../tasks/ask-and-print.js';
import { runConversation } from '../tasks/conversation.js';
import {
  type SearchScopeOptions,
  searchScopeOf,
  withSearchScopeOptions,
} from '../tasks/search-scope-options.js';

interface AskOptions extends JsonOption, SearchScopeOptions {
  followUp?: string;
  query?: string[];
  idempotencyKey?: string;
  maxSteps?: number;
  maxEvidenceChunks?: number;
}

const EXIT_CODES = { answered: 0, no_answer: NO_ANSWER };

export function register(program: Command): void {
  withSearchScopeOptions(program.command('ask'))
    .description('Ask a question, and print the answer with its sources. Exits 3 if none is found')
    .argument('[question]', 'in English or Chinese, in quotes. Leave it out to hold a conversation')
    .option('--follow-up <taskId>', 'go on from this task; "last" is your latest')
    .option('--query <words>', "the question in the documents' own terms; up to 3", repeated)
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

async function ask(question: string | undefined, options: AskOptions): Promise<void> {
  const { json, idempotencyKey, followUp, query: queries, maxSteps, maxEvidenceChunks } = options;
  if (question === undefined && (idempotencyKey ?? queries)) {
    throw new OperatorError('--idempotency-key and --query belong to one question. Give it too.');
  }
  const client = new ServiceClient();
  const request = {
    ...searchScopeOf(options),
    followUpTo: followUp === 'last' ? await latestTaskId(client) : followUp,
    limits: { maxSteps, maxEvidenceChunks },
  };
  if (question === undefined) return runConversation(client, request, { json });
  const { report } = await askAndPrint(
    client,
    { ...request, question, queries },
    { json, idempotencyKey },
  );
  process.exitCode = report ? EXIT_CODES[report.status] : FAILED;
}

async function latestTaskId(client: ServiceClient): Promise<string> {
  // An admin's list holds everybody's tasks.
  const { subject } = await client.get('/v1/caller');
  const [latest] = await client.list('/v1/research-tasks', { query: { subject } }, 1);
  if (!latest) throw new OperatorError('You have asked nothing yet. Leave out --follow-up.');
  return latest.taskId;
}

function headerValue(value: string): string {
  if (/^[!-~]+$/.test(value)) return value;
  throw new InvalidArgumentError('Give ASCII characters, with no space.');
}
