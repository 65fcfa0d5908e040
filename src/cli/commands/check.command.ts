import { Option, type Command } from 'commander';
import type { CheckCommandOptions } from '../check/run-check.js';
import { list } from '../options.js';

export function register(program: Command): void {
  program
    .command('check')
    .description(
      'Check the statements in files against the documents. Exits 4 if any is contradicted, and 1 on an error or a --strict failure',
    )
    .argument('[paths...]', 'files or folders; "-" or nothing reads standard input')
    .requiredOption('--scope <scope>', 'the scope to check against; repeatable', list)
    .option('--strict', 'also fail on statements without enough evidence')
    .option('--exclude <documentId>', 'never use this document as evidence; repeatable', list)
    .option('--encoding <name>', 'the encoding of files that are not Unicode')
    .addOption(
      new Option('--format <format>', 'what to print')
        .choices(['text', 'json', 'junit', 'sarif'])
        .default('text'),
    )
    .option('--json', 'the same as --format json')
    .option('--junit <file>', 'also write JUnit XML to this file')
    .option('--sarif <file>', 'also write SARIF to this file')
    .action(async (paths: string[], options: CheckCommandOptions) => {
      const { runCheck } = await import('../check/run-check.js');
      process.exitCode = await runCheck(paths, options);
    });
}
