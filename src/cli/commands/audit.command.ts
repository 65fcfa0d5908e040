import type { Command } from 'commander';
import type { Filters } from '../client/index.js';
import { listCommand, type ListOptions, printList, RECENT } from '../subcommands.js';

export function register(program: Command): void {
  listCommand(program, 'audit', 'List the audit log, newest first', RECENT)
    .option('--action <action>', 'only this action, such as slo.freeze_began')
    .option('--subject <id>', 'only entries about this id')
    .action(listEntries);
}

function listEntries({ action, subject, ...options }: ListOptions & Filters<'/v1/audit-entries'>) {
  return printList(
    options,
    '/v1/audit-entries',
    { query: { action, subject } },
    {
      RECORDED: (entry) => entry.recordedAt,
      ACTOR: (entry) => entry.actor,
      ACTION: (entry) => entry.action,
      SUBJECT: (entry) => entry.subject,
    },
  );
}
