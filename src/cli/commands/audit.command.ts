import type { Command } from 'commander';
import type { Filters } from '../client/index.js';
import { listCommand, type ListOptions, printList, DEFAULT_LIST_LIMIT } from '../subcommands.js';

export function register(program: Command): void {
  listCommand(program, 'audit', 'List the audit log, newest first', DEFAULT_LIST_LIMIT)
    .option('--action <action>', 'only this action, such as slo.freeze_began')
    .option('--resource <resource>', 'only entries about this, such as a key id or a scope')
    .action(listEntries);
}

function listEntries({ action, resource, ...options }: ListOptions & Filters<'/v1/audit-entries'>) {
  return printList(
    options,
    '/v1/audit-entries',
    { query: { action, resource } },
    {
      RECORDED: (entry) => entry.recordedAt,
      ACTOR: (entry) => entry.actor,
      ACTION: (entry) => entry.action,
      RESOURCE: (entry) => entry.resource,
    },
  );
}
