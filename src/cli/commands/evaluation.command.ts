import type { Command } from 'commander';
import { type ReportOptions, withReportOptions } from '../evaluation/report-options.js';
import { listCommand, type ListOptions, printList, DEFAULT_LIST_LIMIT } from '../subcommands.js';

export function register(program: Command): void {
  const evaluation = program.command('evaluation').description('List and show past evaluations');
  listCommand(evaluation, 'list', 'List evaluations, newest first', DEFAULT_LIST_LIMIT).action(
    listEvaluations,
  );
  withReportOptions(evaluation.command('show <evaluationId>'))
    .description('Wait for an evaluation, then print and exit as "footnote eval" does')
    .action(async (evaluationId: string, options: ReportOptions) => {
      const { showEvaluation } = await import('../evaluation/run-eval.js');
      process.exitCode = await showEvaluation(evaluationId, options);
    });
}

function listEvaluations(options: ListOptions) {
  return printList(
    options,
    '/v1/evaluations',
    {},
    {
      EVALUATION: (row) => row.evaluationId,
      SCOPE: (row) => row.scope,
      CASES: (row) => row.progress.cases,
      VERDICT: ({ status, allowed, reasons }) =>
        status === 'running' ? status : allowed ? 'allowed' : reasons,
      CREATED: (row) => row.createdAt,
    },
  );
}
