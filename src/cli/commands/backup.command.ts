import type { Command } from 'commander';
import { type JsonOption, printJson, printNote } from '../output/index.js';
import { jsonCommand } from '../subcommands.js';

const databaseCopy = () => import('../backup/database-copy.js');

export function register(program: Command): void {
  jsonCommand(
    program,
    'backup <file>',
    'Write a consistent copy of the database, while the service runs or not',
  ).action(backUp);
  jsonCommand(
    program,
    'restore <file>',
    'Load a backup into an empty database, all or nothing',
  ).action(restore);
}

async function backUp(file: string, { json }: JsonOption): Promise<void> {
  await (await databaseCopy()).backUp(file);
  if (json) printJson({ file });
  printNote(`Wrote ${file}. It holds no key and no vault: keep those too, and apart from it.`);
}

async function restore(file: string, { json }: JsonOption): Promise<void> {
  await (await databaseCopy()).restore(file);
  if (json) printJson({ file });
  printNote('Restored. Start the service with the keys and the vault that it had before.');
}
