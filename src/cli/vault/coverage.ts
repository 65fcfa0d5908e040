import { type Filters, type Schema, ServiceClient } from '../client/index.js';
import { BAD_VERDICT } from '../exit-codes.js';
import {
  type Columns,
  fields,
  type JsonOption,
  printNote,
  printResult,
  table,
} from '../output/index.js';
import { type ListOptions, printList, DEFAULT_LIST_LIMIT } from '../subcommands.js';
import type { ProjectOption } from './options.js';

const GAP_COLUMNS: Columns<Schema<'VaultGap'>> = {
  GAP: (gap) => gap.taskId,
  PROJECT: (gap) => gap.projectId,
  STATUS: (gap) => gap.status,
  DETAIL: (gap) => gap.detail,
};

export async function showStatus(options: JsonOption): Promise<void> {
  const vault = await new ServiceClient().get('/v1/vault');
  printResult(options, vault, fields);
  if (vault.fault) process.exitCode = BAD_VERDICT;
}

export function listReceipts(options: ListOptions & ProjectOption & Filters<'/v1/vault/receipts'>) {
  const query = { projectId: options.project, status: options.status };
  return printList(
    options,
    '/v1/vault/receipts',
    { query },
    {
      TASK: (row) => row.taskId,
      PROJECT: (row) => row.projectId,
      STATUS: (row) => row.status,
      VERIFIED: (row) => row.verifiedAt,
      REFUSAL: (row) => row.refusal?.detail,
    },
  );
}

export async function showCoverage(options: ProjectOption): Promise<void> {
  const client = new ServiceClient();
  const query = { projectId: options.project };
  const counts = await client.get('/v1/vault/coverage', { query });
  const oldest = await client.list('/v1/vault/gaps', { query }, DEFAULT_LIST_LIMIT);
  printResult(options, { ...counts, gaps: oldest }, () =>
    oldest.length > 0 ? `${fields(counts)}\n\n${table(oldest, GAP_COLUMNS)}` : fields(counts),
  );
  if (oldest.length === DEFAULT_LIST_LIMIT)
    printNote('For every gap: footnote vault gaps --limit all');
  if (!counts.complete) process.exitCode = BAD_VERDICT;
}

export function listGaps({ project: projectId, ...options }: ListOptions & ProjectOption) {
  return printList(options, '/v1/vault/gaps', { query: { projectId } }, GAP_COLUMNS);
}

export async function exclude(
  taskId: string,
  { json, ...approval }: JsonOption & Omit<Schema<'CreateVaultExclusionInput'>, 'taskId'>,
): Promise<void> {
  const body = { taskId, ...approval };
  const exclusion = await new ServiceClient().post('/v1/vault/exclusions', { body });
  printResult({ json }, exclusion, ({ expiresAt }) => `${taskId} is excluded until ${expiresAt}.`);
}

export function listExclusions({ project: projectId, ...options }: ListOptions & ProjectOption) {
  return printList(
    options,
    '/v1/vault/exclusions',
    { query: { projectId } },
    {
      TASK: (row) => row.taskId,
      PROJECT: (row) => row.projectId,
      EXPIRES: (row) => row.expiresAt,
      APPROVER: (row) => row.approver,
      REASON: (row) => row.reason,
    },
  );
}
