import type { Command } from 'commander';
import type { ReleaseView } from '../../modules/policy/index.js';
import type { DecisionView } from '../../modules/release-gate/api/decision.views.js';
import { segment, ServiceClient } from '../client/index.js';
import { positiveInteger } from '../options.js';
import { type JsonOption, printNote, printResult, table } from '../output/index.js';
import { describeDecision } from '../releases/describe-decision.js';
import { describeRelease } from '../releases/describe-release.js';
import { draftRelease, type DraftOptions } from '../releases/draft-release.js';
import {
  awaitDecision,
  DECISIONS,
  exitCodeOf,
  type GateOptions,
  promote,
  withGateOptions,
} from '../releases/promote.js';

const RELEASES = '/v1/releases';
const USUAL_CANARY_PERCENT = 10;

export function register(program: Command): void {
  const release = program.command('release').description('Change the policy or the models');
  const drafting = (name: string, description: string) =>
    release
      .command(name)
      .description(`${description}. What is not named stays as it is`)
      .option('--bundle <file>', 'a policy bundle, as JSON or YAML')
      .option('--from-settings', "the service's model settings, and over them this shell's");
  const plain = (usage: string, description: string) =>
    release.command(usage).description(description).option('--json', 'print JSON');

  withGateOptions(drafting('apply', 'Make a release and send it through the gate'), 0).action(
    apply,
  );
  drafting('create', 'Make a release that serves nothing yet')
    .option('--json', 'print JSON')
    .action(create);
  withGateOptions(
    release.command('promote <id>').description('Send a release through the gate'),
    USUAL_CANARY_PERCENT,
  ).action(async (releaseId: string, options: GateOptions) => {
    printDecision(options, await promote(new ServiceClient(), { releaseId }, options));
  });
  plain(
    'rollback [id]',
    'Withdraw a release for good; by default the canary, or else the active one',
  )
    .option('--reason <text>', 'recorded with the decision')
    .action(rollBack);
  plain(
    'show [id]',
    'Show a release, by default the active one; with --json, its bundle too',
  ).action(show);
  plain('list', 'List releases, newest first').action(listReleases);
  plain('decisions', "List the gate's decisions, newest first")
    .option('--limit <count>', 'how many', positiveInteger, 20)
    .action(listDecisions);
  plain('decision <id>', 'Show a decision and its stages')
    .option('--wait', 'first wait until it is final')
    .action(showDecision);
}

async function apply(options: DraftOptions & GateOptions): Promise<void> {
  const draft = await draftRelease(options);
  const client = new ServiceClient();
  const { releaseId: expectedActiveReleaseId } = await read(client, 'active');
  const { releaseId } = await client.post<ReleaseView>(RELEASES, draft);
  const isNew = releaseId !== expectedActiveReleaseId;
  const decision = isNew
    ? await promote(client, { releaseId, expectedActiveReleaseId }, options)
    : null;
  const release = await read(client, releaseId);
  printResult(options, { release, decision }, () =>
    decision ? describeDecision(decision) : describeRelease(release),
  );
  if (!decision) printNote('Nothing changed.');
  else process.exitCode = exitCodeOf(decision);
}

async function create(options: DraftOptions & JsonOption): Promise<void> {
  const made = await new ServiceClient().post<ReleaseView>(RELEASES, await draftRelease(options));
  printResult(options, made, describeRelease);
}

async function rollBack(id: string | undefined, options: JsonOption & { reason?: string }) {
  const client = new ServiceClient();
  const [canary] = id ? [] : await client.list<DecisionView>(DECISIONS, { status: 'canary' }, 1);
  const releaseId = id ?? canary?.releaseId ?? (await read(client, 'active')).releaseId;
  await client.post(`${RELEASES}/${segment(releaseId)}/rollback`, { reason: options.reason });
  printNote(`${releaseId} is withdrawn. New and waiting tasks get this release:`);
  printResult(options, await read(client, 'active'), describeRelease);
}

async function show(id: string | undefined, options: JsonOption): Promise<void> {
  printResult(options, await read(new ServiceClient(), id ?? 'active'), describeRelease);
}

async function listReleases(options: JsonOption): Promise<void> {
  printResult(options, await new ServiceClient().list<ReleaseView>(RELEASES), (rows) =>
    table(rows, {
      RELEASE: (row) => row.releaseId,
      STATUS: (row) => row.status,
      CHAT: (row) => row.models.chat?.model,
      BY: (row) => row.createdBy,
      CREATED: (row) => String(row.createdAt),
    }),
  );
}

async function listDecisions(options: JsonOption & { limit: number }): Promise<void> {
  const decisions = await new ServiceClient().list<DecisionView>(DECISIONS, {}, options.limit);
  printResult(options, decisions, (rows) =>
    table(rows, {
      DECISION: (row) => row.decisionId,
      RELEASE: (row) => row.releaseId,
      STATUS: (row) => row.status,
      REASONS: (row) => row.reasons,
      BY: (row) => row.requestedBy,
    }),
  );
}

async function showDecision(id: string, options: JsonOption & { wait?: boolean }): Promise<void> {
  const client = new ServiceClient();
  const found = options.wait
    ? awaitDecision(client, id)
    : client.get<DecisionView>(`${DECISIONS}/${segment(id)}`);
  printDecision(options, await found);
}

function printDecision(options: JsonOption, decision: DecisionView): void {
  printResult(options, decision, describeDecision);
  process.exitCode = exitCodeOf(decision);
}

function read(client: ServiceClient, id: string): Promise<ReleaseView> {
  return client.get(`${RELEASES}/${segment(id)}`);
}
