import type { Command } from 'commander';
import type { Filters } from '../client/index.js';
import { listCommand, type ListOptions, printList, DEFAULT_LIST_LIMIT } from '../subcommands.js';

export function register(program: Command): void {
  listCommand(program, 'findings', 'List what scans have found, newest first', DEFAULT_LIST_LIMIT)
    .option('--scan <scan>', "only this scan's")
    .option('--resource <resource>', 'only about this task or message')
    .option('--outcome <outcome>', 'repaired, pruned or escalated')
    .action(listFindings);
}

function listFindings(options: ListOptions & Filters<'/v1/reconciliation/findings'>) {
  const { scan, resource, outcome } = options;
  return printList(
    options,
    '/v1/reconciliation/findings',
    { query: { scan, resource, outcome } },
    {
      'LAST SEEN': (finding) => finding.lastSeenAt,
      SCAN: (finding) => finding.scan,
      OUTCOME: (finding) => finding.outcome,
      RESOURCE: (finding) => finding.resource,
      DETAIL: (finding) => finding.detail,
    },
  );
}
