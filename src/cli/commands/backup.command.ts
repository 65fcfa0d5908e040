import type { Command } from 'commander';
import { printNote } from '../output/index.js';

export function register(program: Command): void {
  program
    .command('backup <file>')
    .description('Write a consistent copy of the database, while the service runs or not')
    .action(async (file: string) => {
      const { backUp } = await import('../backup/database-copy.js');
      await backUp(file);
      printNote(`Wrote ${file}. It holds no key and no vault: keep those too, and apart from it.`);
    });
  program
    .command('restore <file>')
    .description('Load a backup into an empty database, all or nothing')
    .action(async (file: string) => {
      const { restore } = await import('../backup/database-copy.js');
      await restore(file);
      printNote('Restored. Start the service with the keys and the vault that it had before.');
    });
}
