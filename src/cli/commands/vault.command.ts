import type { Command } from 'commander';
import { jsonCommand, listCommand, DEFAULT_LIST_LIMIT } from '../subcommands.js';
import { backfill, repair } from '../vault/backfill.js';
import {
  showCoverage,
  exclude,
  listExclusions,
  listGaps,
  listReceipts,
  showStatus,
} from '../vault/coverage.js';
import {
  listHolds,
  placeHold,
  releaseHold,
  listTombstones,
  withdraw,
} from '../vault/holds-and-tombstones.js';
import { recover } from '../vault/recover.js';

const loadKeys = () => import('../vault/keys.js');
const loadContents = () => import('../vault/contents.js');

const PROJECT_OPTION = ['--project <projectId>', 'only this project'] as const;

export function register(program: Command): void {
  const vault = program.command('vault').description('Inspect, repair and recover from the vault');
  const command = (usage: string, description: string) => jsonCommand(vault, usage, description);
  const inProject = (usage: string, description: string) =>
    command(usage, description).option(...PROJECT_OPTION);
  const list = (usage: string, description: string, defaultLimit?: number) =>
    listCommand(vault, usage, description, defaultLimit).option(...PROJECT_OPTION);

  vault.commandsGroup('With only the vault and its key:');
  command('init', 'Make a vault at FOOTNOTE_VAULT_URL')
    .option('--replaces <vaultId...>', 'the vault that this one succeeds, and each one before it')
    .action(async (options: object) => (await loadKeys()).init(options));
  command('rotate-key', 'Change the master key')
    .option('--new-key-file <file>', 'holds the new key; by default one is generated')
    .action(async (options: object) => (await loadKeys()).rotateKey(options));
  inProject('inventory', 'List the archived reports')
    .option('--withdrawn', 'also those that have a tombstone')
    .action(async (options: object) => (await loadContents()).inventory(options));
  inProject('scrub', 'Decrypt and hash everything. Exits 4 if something is damaged').action(
    async (options: object) => (await loadContents()).scrub(options),
  );
  command('undelete', 'Bring back what a versioned bucket has behind delete markers').action(
    async (options: object) => (await loadContents()).undelete(options),
  );
  inProject('export <folder>', 'Write out the reports and the text they quote, unencrypted')
    .option('--task <taskId>', "only this task's report")
    .action(async (folder: string, options: object) =>
      (await loadContents()).exportReports(folder, options),
    );

  vault.commandsGroup('Through the service, as an operator:');
  command('status', "Show the vault's identity, health and backlog. Exits 4 on a fault").action(
    showStatus,
  );
  inProject('coverage', 'Count what would outlive the database. Exits 4 on a gap').action(
    showCoverage,
  );
  list('gaps', 'List the reports that the vault does not have', DEFAULT_LIST_LIMIT).action(
    listGaps,
  );
  command('backfill', 'Archive the reports that the vault lacks').action(backfill);
  command('repair', 'Verify every receipt against the vault, then backfill').action(repair);
  command('exclude <taskId>', 'Approve that the vault lacks one report')
    .requiredOption('--reason <text>', 'why')
    .requiredOption('--approver <name>', 'who approved it')
    .requiredOption('--expires-at <time>', 'such as 2030-01-31')
    .action(exclude);
  list('exclusions', 'List those approvals').action(listExclusions);
  inProject('recover [recoveryId]', 'Import reports into the database, or go on with a recovery')
    .option('--task <taskId>', "only this task's report")
    .option('--relink', 'give reports back to their tasks, in place of a new collection')
    .option('--yes', 'promote without asking')
    .action(recover);
  list('receipts', 'List receipts, newest first', DEFAULT_LIST_LIMIT)
    .option('--status <status>', 'staged, archived, refused, lost or withdrawn')
    .action(listReceipts);
  list('holds', 'List legal holds').action(listHolds);
  inProject('hold', 'Keep reports and erased documents from being purged')
    .requiredOption('--reason <text>', 'why')
    .option('--task <taskId>', 'one report')
    .option('--scope <scope>', 'one scope')
    .option('--document <documentId>', 'with --scope, one document')
    .action(placeHold);
  command('release-hold <holdId>', 'Release a legal hold').action(releaseHold);
  list('tombstones', 'List tombstones').action(listTombstones);
  inProject('withdraw <taskId>', 'Withdraw one report for good')
    .requiredOption('--reason <text>', 'why')
    .action(withdraw);
}
