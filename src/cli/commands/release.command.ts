import { type Command, Option } from 'commander';
import { MODEL_KINDS } from '../../modules/policy/releases/release.js';
import { type Schema, ServiceClient } from '../client/index.js';
import { type JsonOption, printNote, printResult } from '../output/index.js';
import { describeDecision } from '../releases/describe-decision.js';
import { describeRelease } from '../releases/describe-release.js';
import { type DraftOptions, draftRelease } from '../releases/draft-release.js';
import {
  awaitDecision,
  exitCodeOf,
  type GateOptions,
  promote,
  readDecision,
  withGateOptions,
} from '../releases/promote.js';
import { readRelease } from '../releases/read-release.js';
import { rollBack } from '../releases/roll-back.js';
import {
  jsonCommand,
  listCommand,
  type ListOptions,
  printList,
  DEFAULT_LIST_LIMIT,
} from '../subcommands.js';

const USUAL_CANARY_PERCENT = 10;

export function register(program: Command): void {
  const release = program.command('release').description('Change the policy or the models');
  const command = (usage: string, description: string) => jsonCommand(release, usage, description);
  const draftCommand = (name: string, description: string) =>
    command(name, `${description}. What is not named stays as it is`)
      .option('--bundle <file>', 'a policy bundle, as JSON or YAML')
      .option('--from-settings', "the service's model settings, and over them this shell's")
      .addOption(
        new Option('--without <kinds...>', 'remove these model servers').choices(MODEL_KINDS),
      );

  withGateOptions(draftCommand('apply', 'Make a release and send it through the gate'), 0).action(
    apply,
  );
  draftCommand('create', 'Make a release that serves nothing yet').action(create);
  withGateOptions(
    command('promote <releaseId>', 'Send a release through the gate. Exits 4 if it is refused'),
    USUAL_CANARY_PERCENT,
  ).action(async (releaseId: string, options: GateOptions) => {
    printDecision(options, await promote(new ServiceClient(), { releaseId }, options));
  });
  command(
    'rollback [releaseId]',
    'Withdraw a release for good. With no id, it only names those that serve',
  )
    .option('--reason <text>', 'recorded with the decision')
    .action(rollBack);
  command(
    'show [releaseId]',
    'Show a release, by default the active one; with --json, its bundle too',
  ).action(show);
  listCommand(release, 'list', 'List releases, newest first').action(listReleases);
  listCommand(release, 'decisions', "List the gate's decisions, newest first", DEFAULT_LIST_LIMIT)
    .option('--release <releaseId>', 'only those on this release')
    .option('--status <status>', 'only those with this status')
    .action(listDecisions);
  command(
    'decision <decisionId>',
    'Show a decision and its stages. Exits 4 on a refusal or a rollback',
  )
    .option('--wait', 'first wait until it is final')
    .action(showDecision);
}

async function apply(options: DraftOptions & GateOptions): Promise<void> {
  const body = await draftRelease(options);
  const client = new ServiceClient();
  const { releaseId: expectedActiveReleaseId } = await readRelease(client);
  const { releaseId } = await client.post('/v1/releases', { body });
  const isNew = releaseId !== expectedActiveReleaseId;
  const decision = isNew
    ? await promote(client, { releaseId, expectedActiveReleaseId }, options)
    : null;
  const release = await readRelease(client, releaseId);
  printResult(options, { release, decision }, () =>
    decision ? describeDecision(decision) : describeRelease(release),
  );
  if (!decision) printNote('Nothing changed.');
  else process.exitCode = exitCodeOf(decision);
}

async function create(options: DraftOptions & JsonOption): Promise<void> {
  const body = await draftRelease(options);
  printResult(options, await new ServiceClient().post('/v1/releases', { body }), describeRelease);
}

async function show(releaseId: string | undefined, options: JsonOption): Promise<void> {
  printResult(options, await readRelease(new ServiceClient(), releaseId), describeRelease);
}

function listReleases(options: ListOptions) {
  return printList(
    options,
    '/v1/releases',
    {},
    {
      RELEASE: (row) => row.releaseId,
      STATUS: (row) => row.status,
      CHAT: (row) => row.models.chat?.model,
      BY: (row) => row.createdBy,
      CREATED: (row) => row.createdAt,
    },
  );
}

function listDecisions(
  options: ListOptions & { release?: string; status?: Schema<'ReleaseDecision'>['status'] },
) {
  const query = { releaseId: options.release, status: options.status };
  return printList(
    options,
    '/v1/release-decisions',
    { query },
    {
      DECISION: (row) => row.decisionId,
      RELEASE: (row) => row.releaseId,
      STATUS: (row) => row.status,
      REASONS: (row) => row.reasons,
      BY: (row) => row.requestedBy,
    },
  );
}

async function showDecision(decisionId: string, options: JsonOption & { wait?: boolean }) {
  const read = options.wait ? awaitDecision : readDecision;
  printDecision(options, await read(new ServiceClient(), decisionId));
}

function printDecision(options: JsonOption, decision: Schema<'ReleaseDecision'>): void {
  printResult(options, decision, describeDecision);
  process.exitCode = exitCodeOf(decision);
}
