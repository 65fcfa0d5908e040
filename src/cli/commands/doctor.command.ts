import type { Command } from 'commander';
import { FAILED } from '../exit-codes.js';
import { type JsonOption, printResult, table } from '../output/index.js';

export function register(program: Command): void {
  program
    .command('doctor')
    .description(
      'Check settings, servers, schema and keys, and change nothing. Exits 1 if one fails',
    )
    .option('--json', 'print an array of checks')
    .action(async (options: JsonOption) => {
      const { runChecks } = await import('../doctor/run-checks.js');
      const checks = await runChecks();
      printResult(options, checks, () =>
        table(checks, {
          CHECK: (check) => check.name,
          STATUS: (check) => check.status,
          DETAIL: (check) => check.detail,
        }),
      );
      if (checks.some(({ status }) => status === 'failed')) process.exitCode = FAILED;
    });
}
