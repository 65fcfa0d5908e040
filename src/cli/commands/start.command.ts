import { statSync } from 'node:fs';
import type { Command } from 'commander';
import { installMissingServers, unconfiguredServers } from '../local-servers/index.js';
import { OperatorError } from '../../common/operator-error.js';
import { runService } from '../run-service.js';
import { welcome } from '../start/welcome.js';

export function register(program: Command): void {
  program
    .command('start')
    .description('Set up, serve, and load a folder of documents or else the sample manual')
    .argument('[folder]', 'it is ingested into the scope public-engineering-docs')
    .action(start);
}

async function start(folder?: string): Promise<void> {
  if (folder !== undefined && !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new OperatorError(`${folder} is not a folder. Check the path.`);
  }
  await installMissingServers(unconfiguredServers());
  process.env.FOOTNOTE_LOG_LEVEL ??= 'warn';
  await runService('all', (url) => welcome(url, folder));
}
