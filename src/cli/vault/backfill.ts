import { setTimeout as sleep } from 'node:timers/promises';
import { OperatorError } from '../../common/operator-error.js';
import { type Schema, ServiceClient } from '../client/index.js';
import { BAD_VERDICT } from '../exit-codes.js';
import { type JsonOption, printResult, table } from '../output/index.js';

const POLL_MS = 200;
const STALL_TIMEOUT_MS = 30_000;

export async function backfill(options: JsonOption): Promise<void> {
  printResult(options, await backfillAll(new ServiceClient()), describeBackfill);
}

export async function repair(options: JsonOption): Promise<void> {
  const client = new ServiceClient();
  const steps = await allSteps((body) => client.post('/v1/vault/scrubs', { body }));
  const verified = steps.reduce((sum, step) => sum + step.verified, 0);
  const lost = steps.flatMap((step) => step.lost);
  printResult(
    options,
    { verified, lost, ...(await backfillAll(client)) },
    (result) => `Reports verified: ${verified}. Lost: ${lost.length}.\n${describeBackfill(result)}`,
  );
}

async function backfillAll(client: ServiceClient) {
  const steps = await allSteps((body) => client.post('/v1/vault/backfills', { body }));
  await untilArchived(client);
  const skipped = steps.flatMap((step) => step.skipped);
  if (skipped.length > 0) process.exitCode = BAD_VERDICT;
  return { staged: steps.reduce((sum, step) => sum + step.staged, 0), skipped };
}

function describeBackfill({
  staged,
  skipped,
}: Omit<Schema<'VaultBackfillStep'>, 'nextCursor'>): string {
  const done = `Reports backfilled: ${staged}.`;
  if (skipped.length === 0) return done;
  return `${done}\n${table(skipped, { SKIPPED: (row) => row.taskId, WHY: (row) => row.detail })}`;
}

async function allSteps<Step extends { nextCursor: string | null }>(
  step: (input: Schema<'VaultStepInput'>) => Promise<Step>,
): Promise<Step[]> {
  const steps: Step[] = [];
  do steps.push(await step({ cursor: steps.at(-1)?.nextCursor ?? undefined }));
  while (steps.at(-1)?.nextCursor);
  return steps;
}

/** Waits for what is staged now, and not for the reports that keep coming. */
async function untilArchived(client: ServiceClient): Promise<void> {
  const [newest] = await client.list('/v1/vault/receipts', { query: { status: 'staged' } }, 1);
  if (!newest) return;
  let last = { staged: -1, at: 0 };
  for (;;) {
    const { staged, fault } = await client.get('/v1/vault');
    const { status } = await client.get('/v1/vault/receipts/{taskId}', {
      path: { taskId: newest.taskId },
    });
    if (status !== 'staged') return;
    if (staged !== last.staged) last = { staged, at: Date.now() };
    if (fault || Date.now() - last.at > STALL_TIMEOUT_MS) {
      const why = fault ?? 'Is a worker running?';
      throw new OperatorError(`The reports are staged, and not yet archived. ${why}`);
    }
    await sleep(POLL_MS);
  }
}
