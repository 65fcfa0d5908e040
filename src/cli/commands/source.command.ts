import { type Command, Option } from 'commander';
import { OperatorError } from '../../common/operator-error.js';
import { SOURCE_KINDS, type SourceKind } from '../../modules/sources/connectors/connector.js';
import { type Schema, ServiceClient } from '../client/index.js';
import { DEFAULT_WAIT_SECONDS } from '../ingest/gate-verdict.js';
import { rename, renamesOf, scopeName } from '../ingest/ingest-options.js';
import { throughRestart } from '../ingest/ingestion-wait.js';
import { repeated, wholeNumber } from '../options.js';
import { type JsonOption, printNote, printResult } from '../output/index.js';
import { addSource } from '../sources/add-source.js';
import { SOURCE_COLUMNS, describeSource } from '../sources/describe-source.js';
import { findSource } from '../sources/find-source.js';
import { describeSync, finishSyncs, followSync } from '../sources/follow-sync.js';
import { describeRemoval, exitCodeOfRemoval, removeSource } from '../sources/remove-source.js';
import {
  type SourceFlags,
  bucketSettings,
  settingsOf,
  withSourceFlags,
} from '../sources/source-options.js';
import { type ListOptions, jsonCommand, listCommand, printList } from '../subcommands.js';

type SourceOptions = JsonOption & { scope?: string };
type WaitOptions = SourceOptions & { waitSeconds: number; takeOver?: boolean };

interface SyncFlags extends WaitOptions {
  confirmRetirement?: boolean;
  renamed?: Map<string, string>;
  deleted?: string[];
}

const TAKE_OVER = 'replace documents that came from elsewhere';

export function register(program: Command): void {
  const source = program
    .command('source')
    .description('Keep a scope in sync with a git remote, a website or a bucket');
  const sourceCommand = (usage: string, description: string) =>
    jsonCommand(source, usage, description).option(
      '--scope <scope>',
      "the source's scope",
      scopeName,
    );
  const withWaitOption = (command: Command) =>
    command.option(
      '--wait-seconds <seconds>',
      "how long to wait for a scope's gate, its index and its embedding",
      wholeNumber,
      DEFAULT_WAIT_SECONDS,
    );

  const addCommand = jsonCommand(source, 'add <url>', 'Store a source, sync it once and wait')
    .requiredOption('--scope <scope>', 'the scope, which is made if it is new', scopeName)
    .addOption(new Option('--kind <kind>', 'if the URL does not tell').choices(SOURCE_KINDS))
    .option('--take-over', TAKE_OVER);
  withWaitOption(withSourceFlags(addCommand)).action(add);
  listCommand(source, 'list', 'List sources, with their last result and next run')
    .option('--scope <scope>', 'only those of this scope', scopeName)
    .action(({ scope, ...options }: ListOptions & SourceOptions) =>
      printList(options, '/v1/sources', { query: { scope } }, SOURCE_COLUMNS),
    );
  sourceCommand('show <source>', 'Show a source, by its name or id').action(
    async (nameOrId: string, options: SourceOptions) =>
      printResult(
        options,
        await findSource(new ServiceClient(), nameOrId, options.scope),
        describeSource,
      ),
  );
  withWaitOption(
    sourceCommand(
      'sync [source]',
      "Sync one source, or all of a scope's that are not paused, and wait",
    ),
  )
    .option('--confirm-retirement', 'retire what the last sync was held for')
    .option('--take-over', TAKE_OVER)
    .option('--renamed <old=new>', 'a rename that the texts do not show; repeatable', rename)
    .option('--deleted <path>', 'a restricted file that is gone, not renamed; repeatable', repeated)
    .action(sync);
  withSourceFlags(sourceCommand('edit <source>', 'Change a source. What is not named stays'))
    .option('--url <url>', 'another address; give its credentials again')
    .option('--reset-globs', 'forget its --include and --exclude')
    .option('--aws-keys', 'S3: take the AWS keys of this shell in place of the stored ones')
    .option(
      '--rotate-push-secret',
      'git: replace the secret of its push webhook, and print the new one',
    )
    .action(edit);
  sourceCommand('pause <source>', 'Stop syncing a source').action(
    (nameOrId: string, options: SourceOptions) =>
      update(nameOrId, options, () => ({ paused: true })),
  );
  sourceCommand('resume <source>', 'Sync a paused source on its schedule again').action(
    (nameOrId: string, options: SourceOptions) =>
      update(nameOrId, options, () => ({ paused: false })),
  );
  withWaitOption(sourceCommand('remove <source>', 'Remove a source, and retire its documents'))
    .option('--keep-documents', 'leave them in the scope')
    .action(remove);
}

async function add(
  url: string,
  flags: SourceFlags & WaitOptions & { scope: string; kind?: SourceKind },
) {
  const client = new ServiceClient();
  const { scope, kind, takeOver, waitSeconds } = flags;
  const settings = settingsOf(flags, {}, /^s3:/i.test(url) ? bucketSettings(flags) : {});
  const { source, sync: started } = await addSource(client, {
    scope,
    url,
    kind,
    takeOver,
    ...settings,
  });
  if (!started) throw new Error('A new source came without its first sync.');
  if (!flags.json) notePushSecret(client, source);
  const report = await followSync(client, source, started, waitSeconds);
  const next =
    source.schedule === 'manual' ? 'when asked' : source.schedule.replace(/^\d/, 'every $&');
  printResult(flags, { ...report, pushSecret: source.pushSecret }, () =>
    [
      describeSync(report),
      `The source ${source.name} is stored in ${scope}, and syncs ${next}.`,
    ].join('\n'),
  );
  await finishSyncs(client, [report], Date.now() + 1000 * waitSeconds);
}

async function sync(nameOrId: string | undefined, flags: SyncFlags) {
  const client = new ServiceClient();
  const { confirmRetirement, takeOver, deleted, waitSeconds } = flags;
  const sources = nameOrId
    ? [await findSource(client, nameOrId, flags.scope)]
    : await activeSources(client, flags);
  const body = { confirmRetirement, takeOver, deleted, renamed: renamesOf(flags.renamed) };
  const queued = [];
  for (const source of sources) {
    const path = { sourceId: source.sourceId };
    queued.push({
      source,
      started: await throughRestart(() =>
        client.post('/v1/sources/{sourceId}/syncs', { path, body }),
      ),
    });
  }
  const reports = [];
  for (const { source, started } of queued)
    reports.push(await followSync(client, source, started, waitSeconds));
  printResult(flags, reports, (all) => all.map(describeSync).join('\n'));
  await finishSyncs(client, reports, Date.now() + 1000 * waitSeconds);
}

async function activeSources(client: ServiceClient, { scope }: SourceOptions) {
  if (!scope) throw new OperatorError('Name a source, or give --scope to sync all of its sources.');
  const sources = await client.list('/v1/sources', { query: { scope } });
  for (const { name } of sources.filter(({ paused }) => paused))
    printNote(`${name} is paused, and is left out.`);
  const active = sources.filter(({ paused }) => !paused);
  if (active.length > 0) return active;
  throw new OperatorError(
    `${scope} has no source to sync. Add one with "footnote source add", or resume one.`,
  );
}

function edit(
  nameOrId: string,
  flags: SourceFlags &
    SourceOptions & { url?: string; awsKeys?: boolean; rotatePushSecret?: boolean },
) {
  const { url, rotatePushSecret } = flags;
  const credentials = flags.awsKeys ? bucketSettings(flags).credentials : undefined;
  if (flags.awsKeys && !credentials)
    throw new OperatorError('Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.');
  return update(nameOrId, flags, ({ options }) => ({
    url,
    rotatePushSecret,
    ...settingsOf(flags, options, { credentials }),
  }));
}

async function update(
  nameOrId: string,
  options: SourceOptions,
  changeOf: (source: Schema<'Source'>) => Schema<'UpdateSourceInput'>,
) {
  const client = new ServiceClient();
  const source = await findSource(client, nameOrId, options.scope);
  const path = { sourceId: source.sourceId };
  const saved = await client.patch('/v1/sources/{sourceId}', { path, body: changeOf(source) });
  if (!options.json) notePushSecret(client, saved);
  printResult(options, saved, describeSource);
}

async function remove(nameOrId: string, options: WaitOptions & { keepDocuments?: boolean }) {
  const client = new ServiceClient();
  const source = await findSource(client, nameOrId, options.scope);
  const removal = await removeSource(client, source, options);
  printResult(options, removal, () => describeRemoval(removal, options.keepDocuments));
  process.exitCode = exitCodeOfRemoval(removal);
}

function notePushSecret(client: ServiceClient, { sourceId, pushSecret }: Schema<'SavedSource'>) {
  if (!pushSecret) return;
  printNote(
    `To sync at each push, add a webhook to ${client.url}/v1/sources/${sourceId}/push`,
    `with this secret, which cannot be shown again: ${pushSecret}`,
  );
}
