import type { Command } from 'commander';
import { positiveInteger } from '../options.js';
import { backfill, coverage, exclude, receipts, repair, status } from '../vault/coverage.js';
import { holds, placeHold, releaseHold, tombstones, withdraw } from '../vault/notices.js';
import { recover } from '../vault/recover.js';

const keys = () => import('../vault/keys.js');
const contents = () => import('../vault/contents.js');

export function register(program: Command): void {
  const vault = program.command('vault').description('Inspect, repair and recover from the vault');
  const command = (usage: string, description: string) =>
    vault.command(usage).description(description).option('--json', 'print JSON');
  const inProject = (usage: string, description: string) =>
    command(usage, description).option('--project <id>', 'only this project');

  vault.commandsGroup('With only the vault and its key:');
  command('init', 'Make a vault at FOOTNOTE_VAULT_URL')
    .option('--replaces <vaultId>', 'the lost vault that a database may give up for this one')
    .action(async (options: object) => (await keys()).init(options));
  command('rotate-key', 'Change the master key')
    .option('--new-key-file <file>', 'holds the new key; by default one is generated')
    .action(async (options: object) => (await keys()).rotateKey(options));
  inProject('inventory', 'List the archived reports')
    .option('--withdrawn', 'also those that have a tombstone')
    .action(async (options: object) => (await contents()).inventory(options));
  inProject('scrub', 'Decrypt and hash everything. Exits 4 if something is damaged').action(
    async (options: object) => (await contents()).scrub(options),
  );
  inProject('export <folder>', 'Write out the reports and the text they quote, unencrypted')
    .option('--task <id>', "only this task's report")
    .action(async (folder: string, options: object) =>
      (await contents()).exportReports(folder, options),
    );

  vault.commandsGroup('Through the service, as an operator:');
  command('status', "Show the vault's identity, health and backlog").action(status);
  inProject('coverage', 'Count what would outlive the database. Exits 4 on a gap').action(coverage);
  command('backfill', 'Archive the reports that the vault lacks').action(backfill);
  command('repair', 'Verify every receipt against the vault, then backfill').action(repair);
  command('exclude <task>', 'Approve that the vault lacks one report')
    .requiredOption('--reason <text>', 'why')
    .requiredOption('--approver <name>', 'who approved it')
    .requiredOption('--expires <time>', 'such as 2030-01-31')
    .action(exclude);
  inProject('recover [recovery]', 'Import reports into the database, or go on with a recovery')
    .option('--task <id>', "only this task's report")
    .option('--relink', 'give reports back to their tasks, in place of a new collection')
    .option('--yes', 'promote without asking')
    .action(recover);
  inProject('receipts', 'List receipts, newest first')
    .option('--state <state>', 'staged, archived, refused, lost or withdrawn')
    .option('--limit <count>', 'how many', positiveInteger, 20)
    .action(receipts);
  inProject('holds', 'List legal holds').action(holds);
  inProject('hold', 'Keep reports and erased documents from being purged')
    .requiredOption('--reason <text>', 'why')
    .option('--task <id>', 'one report')
    .option('--scope <scope>', 'one scope')
    .option('--document <id>', 'with --scope, one document')
    .action(placeHold);
  command('release <hold>', 'Release a legal hold').action(releaseHold);
  inProject('tombstones', 'List tombstones').action(tombstones);
  inProject('withdraw <task>', 'Withdraw one report for good')
    .requiredOption('--reason <text>', 'why')
    .action(withdraw);
}
