import type { Command } from 'commander';
import type {
  FindingPage,
  PassView,
} from '../../modules/reconciliation/api/reconciliation.views.js';
import { ServiceClient } from '../client/index.js';
import { positiveInteger } from '../options.js';
import { type JsonOption, printResult, table } from '../output/index.js';

interface FindingOptions extends JsonOption {
  scan?: string;
  subject?: string;
  outcome?: string;
  limit: number;
}

export function register(program: Command): void {
  program
    .command('reconcile')
    .description(
      'Run one pass of the scans that find and repair stuck work. Exits 4 if a person must look',
    )
    .argument('[scan...]', 'by default, all')
    .option('--json', "print each scan's findings")
    .action(reconcile);
  program
    .command('findings')
    .description('List what scans have found, newest first')
    .option('--scan <scan>', "only this scan's")
    .option('--subject <id>', 'only about this task or message')
    .option('--outcome <outcome>', 'repaired, pruned or escalated')
    .option('--limit <count>', 'how many', positiveInteger, 20)
    .option('--json', 'print an array of findings')
    .action(listFindings);
}

async function reconcile(scans: string[], options: JsonOption): Promise<void> {
  const pass = await new ServiceClient().post<PassView>('/v1/reconciliation/passes', { scans });
  const lines = pass.scans.flatMap(({ name, succeeded, findings }) => {
    const nothing = {
      subject: '',
      outcome: succeeded ? 'clear' : 'failed',
      detail: succeeded ? '' : "See the service's log.",
    };
    return (findings.length > 0 ? findings : [nothing]).map((finding) => ({ name, ...finding }));
  });
  printResult(options, pass, () =>
    table(lines, {
      SCAN: (line) => line.name,
      OUTCOME: (line) => line.outcome,
      SUBJECT: (line) => line.subject,
      DETAIL: (line) => line.detail,
    }),
  );
  if (lines.some(({ outcome }) => outcome === 'escalated')) process.exitCode = 4;
  if (pass.scans.some(({ succeeded }) => !succeeded)) process.exitCode = 1;
}

async function listFindings(options: FindingOptions): Promise<void> {
  const { scan, subject, outcome, limit } = options;
  const findings = await new ServiceClient().list<FindingPage['items'][number]>(
    '/v1/reconciliation/findings',
    { scan, subject, outcome },
    limit,
  );
  printResult(options, findings, () =>
    table(findings, {
      'LAST SEEN': (finding) => String(finding.lastSeenAt),
      SCAN: (finding) => finding.scan,
      OUTCOME: (finding) => finding.outcome,
      SUBJECT: (finding) => finding.subject,
      DETAIL: (finding) => finding.detail,
    }),
  );
}
