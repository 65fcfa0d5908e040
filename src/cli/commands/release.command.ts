import type { Command } from 'commander';
import { OperatorError } from '../../common/operator-error.js';
import type { ReleaseView } from '../../modules/policy/index.js';
import { segment, ServiceClient } from '../client/index.js';
import { type JsonOption, printResult, table } from '../output/index.js';
import { activate } from '../releases/activate.js';
import { describeRelease } from '../releases/describe-release.js';
import { draftRelease, type DraftOptions } from '../releases/draft-release.js';

export function register(program: Command): void {
  const release = program.command('release').description('change the policy or the models');

  release
    .command('apply')
    .description('make a release and activate it; what is not named stays as it is')
    .option('--bundle <file>', 'a policy bundle, as JSON or YAML')
    .option('--from-settings', "the service's model settings, and over them this shell's")
    .option('--json', 'print JSON')
    .action(async (options: DraftOptions & JsonOption) => {
      if (!options.bundle && !options.fromSettings) {
        throw new OperatorError('Say what changes: --bundle FILE, --from-settings, or both.');
      }
      const draft = await draftRelease(options);
      const client = new ServiceClient();
      const active = await client.get<ReleaseView>('/v1/releases/active');
      const made = await client.post<ReleaseView>('/v1/releases', draft);
      await activate(client, made, active, options);
    });

  release
    .command('rollback')
    .description('withdraw a release for good, and show the one that is active now')
    .argument('<id>', 'a release id')
    .option('--json', 'print JSON')
    .action(async (id: string, options: JsonOption) => {
      const client = new ServiceClient();
      await client.post(`/v1/releases/${segment(id)}/rollback`, {});
      printResult(options, await client.get<ReleaseView>('/v1/releases/active'), describeRelease);
    });

  release
    .command('show')
    .description('show a release; with --json, its whole bundle too')
    .argument('[id]', 'a release id', 'active')
    .option('--json', 'print JSON')
    .action(async (id: string, options: JsonOption) => {
      const shown = await new ServiceClient().get<ReleaseView>(`/v1/releases/${segment(id)}`);
      printResult(options, shown, describeRelease);
    });

  release
    .command('list')
    .description('list releases, newest first')
    .option('--json', 'print JSON')
    .action(async (options: JsonOption) => {
      const releases = await new ServiceClient().list<ReleaseView>('/v1/releases');
      printResult(options, releases, (rows) =>
        table(rows, {
          RELEASE: (row) => row.releaseId,
          STATUS: (row) => row.status,
          CHAT: (row) => row.models.chat?.model,
          BY: (row) => row.createdBy,
          CREATED: (row) => String(row.createdAt),
        }),
      );
    });
}
