import type { Command } from 'commander';
import type { AuditEntryView } from '../../modules/auth/api/audit.views.js';
import { ServiceClient } from '../client/index.js';
import { positiveInteger } from '../options.js';
import { type JsonOption, printResult, table } from '../output/index.js';

interface AuditOptions extends JsonOption {
  action?: string;
  subject?: string;
  limit: number;
}

export function register(program: Command): void {
  program
    .command('audit')
    .description('List the audit log, newest first')
    .option('--action <action>', 'only this action, such as slo.freeze_began')
    .option('--subject <id>', 'only entries about this id')
    .option('--limit <count>', 'how many', positiveInteger, 20)
    .option('--json', 'print an array of entries, with their details')
    .action(listEntries);
}

async function listEntries(options: AuditOptions): Promise<void> {
  const { action, subject, limit } = options;
  const client = new ServiceClient();
  const entries = await client.list<AuditEntryView>(
    '/v1/audit-entries',
    { action, subject },
    limit,
  );
  printResult(options, entries, () =>
    table(entries, {
      RECORDED: (entry) => String(entry.recordedAt),
      ACTOR: (entry) => entry.actor,
      ACTION: (entry) => entry.action,
      SUBJECT: (entry) => entry.subject,
    }),
  );
}
