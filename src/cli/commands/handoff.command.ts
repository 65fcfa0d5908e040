import { Argument, type Command, Option } from 'commander';
import {
  DECISIONS,
  EFFECT_OUTCOMES,
  HANDOFF_STATUSES,
} from '../../modules/handoff/handoff-rules.js';
import { type Schema, ServiceClient } from '../client/index.js';
import { wholeNumber } from '../options.js';
import { type JsonOption, printResult } from '../output/index.js';
import { jsonCommand, listCommand, type ListOptions, printList } from '../subcommands.js';
import { describeHandoff } from '../tasks/describe-handoff.js';

type Decision = Schema<'DecideHandoffInput'>;

interface HandoffFilters {
  status: Schema<'Handoff'>['status'] | 'all';
  task?: string;
  owner?: string;
}

export function register(program: Command): void {
  const handoff = program.command('handoff').description('Review tasks that wait for a person');
  listCommand(handoff, 'list', 'List handoffs, newest first')
    .addOption(
      new Option('--status <status>', 'only these')
        .choices([...HANDOFF_STATUSES, 'all'])
        .default('open'),
    )
    .option('--task <taskId>', "only this task's")
    .option('--owner <owner>', 'only those with this owner')
    .action(listHandoffs);
  jsonCommand(handoff, 'show <handoffId>', 'Show what is to be decided').action(show);
  jsonCommand(handoff, 'decide <handoffId>', 'Decide a handoff')
    .addArgument(new Argument('<decision>').choices(DECISIONS))
    .requiredOption(
      '--expected-version <version>',
      "the handoff's stateVersion, as `show` printed it",
      wholeNumber,
    )
    .addOption(
      new Option('--effect-outcome <outcome>', 'what became of an unknown effect').choices(
        EFFECT_OUTCOMES,
      ),
    )
    .option('--comment <text>', 'why, or what to search for')
    .option('--share-comment', 'with reject, let the asker read the comment')
    .action(decide);
}

function listHandoffs({ status, task, owner, ...options }: ListOptions & HandoffFilters) {
  const query = { status: status === 'all' ? undefined : status, taskId: task, owner };
  return printList(
    options,
    '/v1/handoffs',
    { query },
    {
      HANDOFF: (row) => row.handoffId,
      STATUS: (row) => (row.status === 'open' && row.escalatedAt ? 'overdue' : row.status),
      REASON: (row) => row.reasonCode,
      OWNER: (row) => row.owner,
      QUESTION: (row) => row.userGoal,
    },
  );
}

async function show(handoffId: string, options: JsonOption): Promise<void> {
  const handoff = await new ServiceClient().get('/v1/handoffs/{handoffId}', {
    path: { handoffId },
  });
  printResult(options, handoff, describeHandoff);
}

async function decide(
  handoffId: string,
  decision: Decision['decision'],
  { json, ...fields }: JsonOption & Omit<Decision, 'decision'>,
): Promise<void> {
  const decided = await new ServiceClient().post('/v1/handoffs/{handoffId}/decision', {
    path: { handoffId },
    body: { decision, ...fields },
  });
  printResult({ json }, decided, describeHandoff);
}
