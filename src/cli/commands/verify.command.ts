import type { Command } from 'commander';
import type { VerifyOptions } from '../evidence/verify.js';

export function register(program: Command): void {
  program
    .command('verify')
    .description('Check an evidence bundle, with no server. Exits 0 only if it holds')
    .argument('<bundle>', 'the zip file')
    .requiredOption('--keys <file>', 'the public keys that you trust, from /.well-known/jwks.json')
    .option('--json', 'print {valid: true, …} or {valid: false, fault}')
    .action(async (bundle: string, options: VerifyOptions) => {
      const { verify } = await import('../evidence/verify.js');
      await verify(bundle, options);
    });
}
