import { setTimeout as sleep } from 'node:timers/promises';
import { OperatorError } from '../../common/operator-error.js';
import type {
  BackfillStepView,
  CoverageView,
  ExclusionView,
  GapView,
} from '../../modules/recovery/api/coverage.views.js';
import type { ReceiptView, ScrubStepView, VaultView } from '../../modules/vault/api/vault.views.js';
import { ServiceClient } from '../client/index.js';
import { fields, type JsonOption, printResult, table } from '../output/index.js';
import { NEEDS_ATTENTION, type ProjectOption } from './options.js';

const GAPS_SHOWN = 20;
const POLL_MS = 200;
const LONGEST_STANDSTILL_MS = 30_000;

export async function status(options: JsonOption): Promise<void> {
  const vault = await new ServiceClient().get<VaultView>('/v1/vault');
  printResult(options, vault, ({ oldestStagedAt, ...rest }) =>
    fields({ ...rest, oldestStagedAt: oldestStagedAt?.toString() }),
  );
  if (vault.fault) process.exitCode = NEEDS_ATTENTION;
}

export async function receipts(options: ProjectOption & { state?: string; limit: number }) {
  const { project: projectId, state, limit } = options;
  const client = new ServiceClient();
  const rows = await client.list<ReceiptView>('/v1/vault/receipts', { projectId, state }, limit);
  printResult(options, rows, () =>
    table(rows, {
      TASK: (row) => row.taskId,
      PROJECT: (row) => row.projectId,
      STATE: (row) => row.state,
      VERIFIED: (row) => row.verifiedAt?.toString(),
      REFUSAL: (row) => row.refusal?.detail,
    }),
  );
}

export async function coverage(options: ProjectOption): Promise<void> {
  const client = new ServiceClient();
  const query = { projectId: options.project };
  const summary = await client.get<CoverageView>('/v1/vault/coverage', query);
  const gaps = await client.list<GapView>('/v1/vault/gaps', query, GAPS_SHOWN);
  printResult(options, { ...summary, gaps }, ({ gaps, ...counts }) => {
    const oldest = table(gaps, {
      GAP: (gap) => gap.taskId,
      PROJECT: (gap) => gap.projectId,
      STATE: (gap) => gap.state,
      DETAIL: (gap) => gap.detail,
    });
    return gaps.length > 0 ? `${fields(counts)}\n\n${oldest}` : fields(counts);
  });
  if (!summary.complete) process.exitCode = NEEDS_ATTENTION;
}

export async function exclude(
  taskId: string,
  options: JsonOption & { reason: string; approver: string; expires: string },
): Promise<void> {
  const { reason, approver, expires: expiresAt } = options;
  const input = { taskId, reason, approver, expiresAt };
  printResult(
    options,
    await new ServiceClient().post<ExclusionView>('/v1/vault/exclusions', input),
    (exclusion) => `${taskId} is excluded until ${String(exclusion.expiresAt)}.`,
  );
}

export async function backfill(options: JsonOption): Promise<void> {
  printResult(options, await backfillAll(new ServiceClient()), describeBackfill);
}

export async function repair(options: JsonOption): Promise<void> {
  const client = new ServiceClient();
  const steps = await allSteps<ScrubStepView>(client, '/v1/vault/scrubs');
  const verified = steps.reduce((sum, step) => sum + step.verified, 0);
  const lost = steps.flatMap((step) => step.lost);
  printResult(
    options,
    { verified, lost, ...(await backfillAll(client)) },
    (result) => `Reports verified: ${verified}. Lost: ${lost.length}.\n${describeBackfill(result)}`,
  );
}

async function backfillAll(client: ServiceClient) {
  const steps = await allSteps<BackfillStepView>(client, '/v1/vault/backfills');
  await untilArchived(client);
  const skipped = steps.flatMap((step) => step.skipped);
  if (skipped.length > 0) process.exitCode = NEEDS_ATTENTION;
  return { staged: steps.reduce((sum, step) => sum + step.staged, 0), skipped };
}

function describeBackfill({ staged, skipped }: Omit<BackfillStepView, 'nextCursor'>): string {
  const done = `Reports backfilled: ${staged}.`;
  if (skipped.length === 0) return done;
  return `${done}\n${table(skipped, { SKIPPED: (row) => row.taskId, WHY: (row) => row.detail })}`;
}

async function allSteps<Step extends { nextCursor: string | null }>(
  client: ServiceClient,
  path: string,
): Promise<Step[]> {
  const steps: Step[] = [];
  do steps.push(await client.post<Step>(path, { cursor: steps.at(-1)?.nextCursor }));
  while (steps.at(-1)?.nextCursor);
  return steps;
}

/** Waits for what is staged now, and not for the reports that keep coming. */
async function untilArchived(client: ServiceClient): Promise<void> {
  const [newest] = await client.list<ReceiptView>('/v1/vault/receipts', { state: 'staged' }, 1);
  if (!newest) return;
  let last = { staged: -1, at: 0 };
  for (;;) {
    const { staged, fault } = await client.get<VaultView>('/v1/vault');
    const { state } = await client.get<ReceiptView>(`/v1/vault/receipts/${newest.taskId}`);
    if (state !== 'staged') return;
    if (staged !== last.staged) last = { staged, at: Date.now() };
    if (fault || Date.now() - last.at > LONGEST_STANDSTILL_MS) {
      const why = fault ?? 'Is a worker running?';
      throw new OperatorError(`The reports are staged, and not yet archived. ${why}`);
    }
    await sleep(POLL_MS);
  }
}
