import type { Command } from 'commander';
import type { EvaluationView } from '../../modules/release-gate/api/evaluation.views.js';
import { ServiceClient } from '../client/index.js';
import { awaitOutcome, EVALUATIONS } from '../evaluation/outcome.js';
import type { ReportOptions } from '../evaluation/run-eval.js';
import { positiveInteger } from '../options.js';
import { type JsonOption, printResult, table } from '../output/index.js';

export function register(program: Command): void {
  const evaluation = program.command('evaluation').description('List and show past evaluations');
  evaluation
    .command('list')
    .description('List evaluations, newest first')
    .option('--limit <count>', 'how many', positiveInteger, 20)
    .option('--json', 'print JSON')
    .action(listEvaluations);
  evaluation
    .command('show <id>')
    .description('Wait for an evaluation, then print and exit as "footnote eval" does')
    .option('--suggest-threshold', 'also print the minConfidence that suits its questions')
    .option('--json', 'print JSON')
    .option('--junit <file>', 'also write JUnit XML to this file')
    .action(async (id: string, options: ReportOptions) => {
      const { report } = await import('../evaluation/run-eval.js');
      process.exitCode = await report(await awaitOutcome(new ServiceClient(), id), options);
    });
}

async function listEvaluations(options: JsonOption & { limit: number }): Promise<void> {
  const evaluations = await new ServiceClient().list<EvaluationView>(
    EVALUATIONS,
    {},
    options.limit,
  );
  printResult(options, evaluations, (rows) =>
    table(rows, {
      EVALUATION: (row) => row.evaluationId,
      SCOPE: (row) => row.scope,
      CASES: (row) => row.progress.cases,
      VERDICT: ({ status, allowed, reasons }) =>
        status === 'running' ? status : allowed ? 'allowed' : reasons,
      CREATED: (row) => String(row.createdAt),
    }),
  );
}
