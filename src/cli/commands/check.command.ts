import type { Command } from 'commander';
import type { CheckCommandOptions } from '../check/run-check.js';
import { list, withFormats } from '../options.js';
import { withSearchScopeOptions } from '../tasks/search-scope-options.js';

export function register(program: Command): void {
  withFormats(withSearchScopeOptions(program.command('check')), ['text', 'json', 'junit', 'sarif'])
    .description(
      'Check the statements in files against the documents. Exits 4 if any is contradicted, and 1 on an error or a --strict failure',
    )
    .argument('[paths...]', 'files or folders; "-" or nothing reads standard input')
    .option('--strict', 'also fail on statements without enough evidence')
    .option(
      '--exclude-document <documentId>',
      'never use this document as evidence; repeatable',
      list,
    )
    .option(
      '--encoding <name>',
      'read all text files as this, even UTF-8 ones with no byte order mark',
    )
    .option('--sarif <file>', 'also write SARIF to this file')
    .action(async (paths: string[], options: CheckCommandOptions) => {
      const { runCheck } = await import('../check/run-check.js');
      process.exitCode = await runCheck(paths, options);
    });
}
