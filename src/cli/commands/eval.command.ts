import { type Command, Option } from 'commander';
import type { EvalOptions } from '../evaluation/run-eval.js';
import { numberBetween } from '../options.js';

export function register(program: Command): void {
  program
    .command('eval')
    .description(
      'Run a suite of questions and attacks. Exits 4 if the release is blocked, and 1 on an error',
    )
    .argument('<suite>', 'a questions.jsonl, the name of a stored suite, or "built-in"')
    .option('--scope <scope>', 'the scope to ask; the built-in suite needs none')
    .option('--release <id>', 'run it on this release, and compare with the active one')
    .option('--min-right <share>', 'block below this share of right answers', numberBetween(0, 1))
    .option('--suggest-threshold', 'also print the minConfidence that suits these questions')
    .option('--encoding <name>', 'the encoding of a file that is not Unicode')
    .addOption(
      new Option('--format <format>', 'what to print')
        .choices(['text', 'json', 'junit'])
        .default('text'),
    )
    .option('--json', 'the same as --format json')
    .option('--junit <file>', 'also write JUnit XML to this file')
    .action(async (suite: string, options: EvalOptions) => {
      const { runEval } = await import('../evaluation/run-eval.js');
      process.exitCode = await runEval(suite, options);
    });
}
