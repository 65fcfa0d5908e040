import type { Command } from 'commander';
import { segment, ServiceClient } from '../client/index.js';
import { list } from '../options.js';
import { printNote, printResult, table, type JsonOption } from '../output/index.js';

interface ApiKey {
  keyId: string;
  subject: string;
  roles: string[];
  groups: string[];
  createdAt: string;
  revokedAt: string | null;
}

interface KeyOptions extends JsonOption {
  role?: string[];
  group?: string[];
  project?: string;
}

const KEYS = '/v1/api-keys';
const PROJECT_OPTION = [
  '--project <projectId>',
  "another project than your key's; for operators",
] as const;

export function register(program: Command): void {
  const key = program.command('key').description('Make, list and revoke API keys');
  key
    .command('create')
    .description('Make a key and print it, this once')
    .argument('<subject>', 'who will hold it')
    .option(
      '--role <role>',
      'asker (the default), curator, reviewer, admin or operator; repeatable',
      list,
    )
    .option('--group <group>', "matched against documents' access lists; repeatable", list)
    .option(...PROJECT_OPTION)
    .option('--json', 'print the key with its id and roles')
    .action(createKey);
  key
    .command('list')
    .description('List keys, without their secrets')
    .option(...PROJECT_OPTION)
    .option('--json', 'print an array of keys')
    .action(listKeys);
  key
    .command('revoke <keyId>')
    .description('Revoke a key')
    .option('--json', 'print the revoked key')
    .action(revokeKey);
}

async function createKey(subject: string, options: KeyOptions): Promise<void> {
  const { role: roles = ['asker'], group: groups = [], project: projectId } = options;
  const created = await new ServiceClient().post<ApiKey & { key: string }>(KEYS, {
    subject,
    roles,
    groups,
    projectId,
  });
  if (!options.json) printNote(`Made ${created.keyId}. Keep the key: it cannot be shown again.`);
  printResult(options, created, ({ key }) => key);
}

async function listKeys(options: KeyOptions): Promise<void> {
  const keys = await new ServiceClient().list<ApiKey>(KEYS, { projectId: options.project });
  printResult(options, keys, () =>
    table(keys, {
      KEY: (key) => key.keyId,
      SUBJECT: (key) => key.subject,
      ROLES: (key) => key.roles,
      GROUPS: (key) => key.groups,
      CREATED: (key) => key.createdAt,
      REVOKED: (key) => key.revokedAt,
    }),
  );
}

async function revokeKey(keyId: string, options: JsonOption): Promise<void> {
  const revoked = await new ServiceClient().delete<ApiKey>(`${KEYS}/${segment(keyId)}`);
  printResult(options, revoked, ({ subject }) => `Revoked ${keyId}, held by ${subject}.`);
}
