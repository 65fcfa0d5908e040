import { createInterface } from 'node:readline';
import type {
  RecoveryItemView,
  RecoveryPreviewView,
  RecoveryView,
} from '../../modules/recovery/api/recovery.views.js';
import type { Outcome } from '../../modules/recovery/import/outcomes.js';
import { ServiceClient, segment } from '../client/index.js';
import { printNote, printResult, StatusLine, table } from '../output/index.js';
import { NEEDS_ATTENTION, type ProjectOption } from './options.js';

interface RecoverOptions extends ProjectOption {
  task?: string;
  relink?: boolean;
  yes?: boolean;
}

const RECOVERIES = '/v1/vault/recoveries';
const PROBLEMS_SHOWN = 20;

const MEANINGS: Record<Outcome, string> = {
  task_missing: 'the database has no such task',
  report_missing: 'the task is there, and its report is missing or altered',
  conflict: 'the task is there, unfinished or with another report',
  present: 'the database has it already',
  withdrawn: 'it has a tombstone, and stays out',
  damaged: "the vault's copy fails verification",
};

export async function recover(resumed: string | undefined, options: RecoverOptions): Promise<void> {
  const client = new ServiceClient();
  const { project: projectId, task: taskId, relink } = options;
  const input = { projectId, taskId, mode: relink ? 'relink' : 'collection' };
  const recoveryId = resumed ?? (await client.post<RecoveryView>(RECOVERIES, input)).recoveryId;
  const path = `${RECOVERIES}/${segment(recoveryId)}`;

  let recovery = await importAll(client, path, recoveryId);
  const { state, preview } = recovery;
  if (state === 'quarantined' && preview) {
    await showPreview(client, path, recovery, preview);
    const wanted = preview.recoverable > 0 && (options.yes ?? (await confirmed(recovery, preview)));
    if (wanted === false) recovery = await client.delete(path);
    if (wanted) {
      recovery = await client.post(`${path}/promotion`, { previewSha256: preview.sha256 });
    }
  }
  printResult(options, recovery, describe);
  const isDamaged =
    recovery.damagedObjects.length > 0 ||
    preview?.outcomes.some(({ outcome }) => outcome === 'damaged');
  if (isDamaged || recovery.state === 'quarantined') process.exitCode = NEEDS_ATTENTION;
}

async function importAll(client: ServiceClient, path: string, id: string): Promise<RecoveryView> {
  const status = new StatusLine();
  status.show(`Verifying the vault and importing to quarantine, as ${id}`);
  try {
    for (;;) {
      const recovery = await client.post<RecoveryView>(`${path}/imports`);
      if (recovery.state !== 'importing') return recovery;
    }
  } finally {
    status.clear();
  }
}

async function showPreview(
  client: ServiceClient,
  path: string,
  { damagedObjects }: RecoveryView,
  { outcomes }: RecoveryPreviewView,
): Promise<void> {
  printNote(
    table(outcomes, {
      REPORTS: (row) => row.count,
      OUTCOME: (row) => row.outcome,
      MEANING: (row) => MEANINGS[row.outcome as Outcome],
    }),
  );
  for (const outcome of ['conflict', 'damaged']) {
    const items = await client.list<RecoveryItemView>(`${path}/items`, { outcome }, PROBLEMS_SHOWN);
    for (const { taskId } of items) printNote(`${outcome}: ${taskId}`);
  }
  for (const object of damagedObjects) printNote(`unreadable: ${object}`);
}

/** Undefined where the input ends with no answer. */
async function confirmed({ mode }: RecoveryView, { recoverable }: RecoveryPreviewView) {
  const destination = mode === 'relink' ? 'back to their tasks' : 'to a new collection';
  printNote(`Promote ${recoverable} of them ${destination}? Type yes or no.`);
  const lines = createInterface({ input: process.stdin });
  const line = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return line.done ? undefined : /^y(es)?$/i.test(line.value.trim());
}

function describe({ recoveryId, state, mode, preview }: RecoveryView): string {
  if (state === 'quarantined') {
    return `Nothing is promoted yet. Confirm with: footnote vault recover ${recoveryId} --yes`;
  }
  if (state === 'discarded') return 'Nothing was recovered, and the quarantine is empty.';
  const where = mode === 'relink' ? 'Their tasks serve them again' : 'See /v1/recovered-reports';
  return `Reports recovered: ${preview?.recoverable ?? 0}. ${where}.\nAudit report: ${RECOVERIES}/${recoveryId} and its /items`;
}
