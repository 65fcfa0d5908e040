import { OperatorError } from '../../common/operator-error.js';
import { type Schema, ServiceClient } from '../client/index.js';
import { type JsonOption, printResult } from '../output/index.js';
import { type ListOptions, printList } from '../subcommands.js';
import type { ProjectOption } from './options.js';

interface HoldOptions extends ProjectOption {
  reason: string;
  task?: string;
  scope?: string;
  document?: string;
}

export function listHolds({ project: projectId, ...options }: ListOptions & ProjectOption) {
  return printList(
    options,
    '/v1/vault/holds',
    { query: { projectId } },
    {
      HOLD: (row) => row.holdId,
      PROJECT: (row) => row.projectId,
      ON: targetOf,
      RELEASED: (row) => row.releasedAt,
      REASON: (row) => row.reason,
    },
  );
}

export async function placeHold(options: HoldOptions): Promise<void> {
  const { project: projectId, task: taskId, scope, document: documentId, reason } = options;
  if (!(projectId ?? taskId ?? scope)) {
    throw new OperatorError('Say what to hold: --task, --scope or --project.');
  }
  const body = { projectId, taskId, scope, documentId, reason };
  printResult(
    options,
    await new ServiceClient().post('/v1/vault/holds', { body }),
    (hold) => `Placed ${hold.holdId} on ${targetOf(hold)}.`,
  );
}

export async function releaseHold(holdId: string, options: JsonOption): Promise<void> {
  const hold = await new ServiceClient().delete('/v1/vault/holds/{holdId}', { path: { holdId } });
  printResult(options, hold, () => `Released ${holdId}.`);
}

export function listTombstones({ project: projectId, ...options }: ListOptions & ProjectOption) {
  return printList(
    options,
    '/v1/vault/tombstones',
    { query: { projectId } },
    {
      PROJECT: (row) => row.projectId,
      ON: targetOf,
      CREATED: (row) => row.createdAt,
      BY: (row) => row.createdBy,
      'IN THE VAULT': (row) => row.writtenAt !== null,
      REASON: (row) => row.reason,
    },
  );
}

export async function withdraw(taskId: string, options: ProjectOption & { reason: string }) {
  const body = { taskId, projectId: options.project, reason: options.reason };
  const tombstone = await new ServiceClient().post('/v1/vault/tombstones', { body });
  printResult(options, tombstone, () => `Withdrew the report of ${taskId}.`);
}

function targetOf({
  taskId,
  scope,
  documentId,
}: Schema<'VaultHold'> | Schema<'VaultTombstone'>): string {
  return taskId ?? ([scope, documentId].filter(Boolean).join('/') || 'the whole project');
}
