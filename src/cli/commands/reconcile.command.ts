import type { Command } from 'commander';
import { ServiceClient } from '../client/index.js';
import { BAD_VERDICT, FAILED } from '../exit-codes.js';
import { type JsonOption, printResult, table } from '../output/index.js';

export function register(program: Command): void {
  program
    .command('reconcile')
    .description(
      'Run one pass of the scans that find and repair stuck work. Exits 4 if a person must look',
    )
    .argument('[scan...]', 'by default, all')
    .option('--json', "print each scan's findings")
    .action(reconcile);
}

async function reconcile(scans: string[], options: JsonOption): Promise<void> {
  const pass = await new ServiceClient().post('/v1/reconciliation/passes', { body: { scans } });
  const lines = pass.scans.flatMap(({ name, succeeded, findings }) => {
    const nothing = {
      resource: '',
      outcome: succeeded ? 'clear' : 'failed',
      detail: succeeded ? '' : "See the service's log.",
    };
    return (findings.length > 0 ? findings : [nothing]).map((finding) => ({ name, ...finding }));
  });
  printResult(options, pass, () =>
    table(lines, {
      SCAN: (line) => line.name,
      OUTCOME: (line) => line.outcome,
      RESOURCE: (line) => line.resource,
      DETAIL: (line) => line.detail,
    }),
  );
  if (lines.some(({ outcome }) => outcome === 'escalated')) process.exitCode = BAD_VERDICT;
  if (pass.scans.some(({ succeeded }) => !succeeded)) process.exitCode = FAILED;
}
