import { createInterface } from 'node:readline';
import { type Schema, ServiceClient } from '../client/index.js';
import { BAD_VERDICT } from '../exit-codes.js';
import { printNote, printResult, StatusLine, table } from '../output/index.js';
import type { ProjectOption } from './options.js';

interface RecoverOptions extends ProjectOption {
  task?: string;
  relink?: boolean;
  yes?: boolean;
}

const PROBLEMS_SHOWN = 20;

const MEANINGS: Record<Schema<'RecoveryItem'>['outcome'], string> = {
  task_missing: 'the database has no such task',
  report_missing: 'the task is there, and its report is missing or altered',
  conflict: 'the task is there, unfinished or with another report',
  present: 'the database has it already',
  withdrawn: 'it has a tombstone, and stays out',
  damaged: "the vault's copy fails verification",
};

export async function recover(
  existingId: string | undefined,
  options: RecoverOptions,
): Promise<void> {
  const client = new ServiceClient();
  const { project: projectId, task: taskId, relink } = options;
  const body = { projectId, taskId, mode: relink ? 'relink' : 'collection' } as const;
  const recoveryId = existingId ?? (await client.post('/v1/vault/recoveries', { body })).recoveryId;
  const path = { recoveryId };

  let recovery = await importAll(client, recoveryId);
  const { status, preview } = recovery;
  if (status === 'quarantined' && preview) {
    await showPreview(client, recovery, preview);
    const shouldPromote =
      preview.recoverable > 0 && (options.yes ?? (await confirmPromotion(recovery, preview)));
    if (shouldPromote === false)
      recovery = await client.delete('/v1/vault/recoveries/{recoveryId}', { path });
    if (shouldPromote) {
      recovery = await client.post('/v1/vault/recoveries/{recoveryId}/promotion', {
        path,
        body: { previewSha256: preview.sha256 },
      });
    }
  }
  printResult(options, recovery, describe);
  const isDamaged =
    recovery.damagedObjects.length > 0 ||
    preview?.outcomes.some(({ outcome }) => outcome === 'damaged');
  if (isDamaged || recovery.status === 'quarantined') process.exitCode = BAD_VERDICT;
}

async function importAll(client: ServiceClient, recoveryId: string): Promise<Schema<'Recovery'>> {
  const status = new StatusLine();
  status.show(`Verifying the vault and importing to quarantine, as ${recoveryId}`);
  try {
    for (;;) {
      const recovery = await client.post('/v1/vault/recoveries/{recoveryId}/imports', {
        path: { recoveryId },
      });
      if (recovery.status !== 'importing') return recovery;
    }
  } finally {
    status.clear();
  }
}

async function showPreview(
  client: ServiceClient,
  { recoveryId, damagedObjects }: Schema<'Recovery'>,
  { outcomes }: Schema<'RecoveryPreview'>,
): Promise<void> {
  printNote(
    table(outcomes, {
      REPORTS: (row) => row.count,
      OUTCOME: (row) => row.outcome,
      MEANING: (row) => MEANINGS[row.outcome],
    }),
  );
  for (const outcome of ['conflict', 'damaged'] as const) {
    const items = await client.list(
      '/v1/vault/recoveries/{recoveryId}/items',
      { path: { recoveryId }, query: { outcome } },
      PROBLEMS_SHOWN,
    );
    for (const { taskId } of items) printNote(`${outcome}: ${taskId}`);
  }
  for (const object of damagedObjects) printNote(`unreadable: ${object}`);
}

/** Asks the user whether to promote. Returns undefined if the input ends with no answer. */
async function confirmPromotion(
  { mode }: Schema<'Recovery'>,
  { recoverable }: Schema<'RecoveryPreview'>,
) {
  const destination = mode === 'relink' ? 'back to their tasks' : 'to a new collection';
  printNote(`Promote ${recoverable} of them ${destination}? Type yes or no.`);
  const lines = createInterface({ input: process.stdin });
  const line = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return line.done ? undefined : /^y(es)?$/i.test(line.value.trim());
}

function describe({ recoveryId, status, mode, preview }: Schema<'Recovery'>): string {
  if (status === 'quarantined') {
    return `Nothing is promoted yet. Confirm with: footnote vault recover ${recoveryId} --yes`;
  }
  if (status === 'discarded') return 'Nothing was recovered, and the quarantine is empty.';
  const where = mode === 'relink' ? 'Their tasks serve them again' : 'See /v1/recovered-reports';
  return `Reports recovered: ${preview?.recoverable ?? 0}. ${where}.\nAudit report: /v1/vault/recoveries/${recoveryId} and its /items`;
}
