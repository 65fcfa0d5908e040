import { OperatorError } from '../../common/operator-error.js';
import type { HoldView, TombstoneView } from '../../modules/vault/api/vault.views.js';
import { ServiceClient, segment } from '../client/index.js';
import { type JsonOption, printResult, table } from '../output/index.js';
import type { ProjectOption } from './options.js';

interface HoldOptions extends ProjectOption {
  reason: string;
  task?: string;
  scope?: string;
  document?: string;
}

export async function holds(options: ProjectOption): Promise<void> {
  const query = { projectId: options.project };
  printResult(options, await new ServiceClient().list<HoldView>('/v1/vault/holds', query), (rows) =>
    table(rows, {
      HOLD: (row) => row.holdId,
      PROJECT: (row) => row.projectId,
      ON: targetOf,
      RELEASED: (row) => row.releasedAt?.toString(),
      REASON: (row) => row.reason,
    }),
  );
}

export async function placeHold(options: HoldOptions): Promise<void> {
  const { project: projectId, task: taskId, scope, document: documentId, reason } = options;
  if (!(projectId ?? taskId ?? scope)) {
    throw new OperatorError('Say what to hold: --task, --scope or --project.');
  }
  const input = { projectId, taskId, scope, documentId, reason };
  printResult(
    options,
    await new ServiceClient().post<HoldView>('/v1/vault/holds', input),
    (hold) => `Placed ${hold.holdId} on ${targetOf(hold)}.`,
  );
}

export async function releaseHold(holdId: string, options: JsonOption): Promise<void> {
  const hold = await new ServiceClient().delete(`/v1/vault/holds/${segment(holdId)}`);
  printResult(options, hold, () => `Released ${holdId}.`);
}

export async function tombstones(options: ProjectOption): Promise<void> {
  const query = { projectId: options.project };
  const rows = await new ServiceClient().list<TombstoneView>('/v1/vault/tombstones', query);
  printResult(options, rows, () =>
    table(rows, {
      PROJECT: (row) => row.projectId,
      ON: targetOf,
      CREATED: (row) => String(row.createdAt),
      BY: (row) => row.createdBy,
      'IN THE VAULT': (row) => row.writtenAt !== null,
      REASON: (row) => row.reason,
    }),
  );
}

export async function withdraw(taskId: string, options: ProjectOption & { reason: string }) {
  const input = { taskId, projectId: options.project, reason: options.reason };
  const tombstone = await new ServiceClient().post('/v1/vault/tombstones', input);
  printResult(options, tombstone, () => `Withdrew the report of ${taskId}.`);
}

function targetOf({ taskId, scope, documentId }: HoldView | TombstoneView): string {
  return taskId ?? ([scope, documentId].filter(Boolean).join('/') || 'the whole project');
}
