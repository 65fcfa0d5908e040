import type { Command } from 'commander';
import { ServiceClient } from '../client/index.js';
import { printResult, type JsonOption } from '../output/index.js';

export function register(program: Command): void {
  program
    .command('console')
    .description('Print a link that signs a browser in to the web console, once')
    .option('--json', 'print {url, expiresAt}')
    .action(printSignInLink);
}

async function printSignInLink(options: JsonOption): Promise<void> {
  const client = new ServiceClient();
  const link = await client.post('/v1/sign-in-links');
  const url = client.url + link.url;
  printResult(options, { url, expiresAt: link.expiresAt }, () => url);
}
