import type { Command } from 'commander';
import { type JsonOption, printResult, table } from '../output/index.js';

const loadKeyRotation = () => import('../evidence/with-key-rotation.js');

export function register(program: Command): void {
  const key = program
    .command('signing-key')
    .description("Manage the keys that sign evidence. It needs the service's settings");
  key
    .command('list')
    .description('List the keys, newest first')
    .option('--json', 'print an array of keys')
    .action(listKeys);
  key
    .command('rotate')
    .description('Sign with FOOTNOTE_SIGNING_KEY from now on, or if that is unset with a new key')
    .option('--json', 'print {keyId}')
    .action(rotateKey);
  key
    .command('revoke <keyId>')
    .description('Stop publishing an earlier key, because it has leaked')
    .option('--json', 'print {keyId}')
    // A key's id may begin with a hyphen.
    .allowUnknownOption()
    .action(revokeKey);
}

async function listKeys(options: JsonOption): Promise<void> {
  const keys = await (await loadKeyRotation()).withKeyRotation((rotation) => rotation.list());
  printResult(options, keys, () =>
    table(keys, {
      KEY: (key) => key.keyId,
      CREATED: (key) => key.createdAt.toISOString(),
      RETIRED: (key) => key.retiredAt?.toISOString(),
      REVOKED: (key) => key.revokedAt?.toISOString(),
    }),
  );
}

async function rotateKey(options: JsonOption): Promise<void> {
  const keyId = await (await loadKeyRotation()).withKeyRotation((rotation) => rotation.rotate());
  printResult(
    options,
    { keyId },
    () => `The current key is ${keyId}. Earlier keys stay published, so old bundles still verify.`,
  );
}

async function revokeKey(keyId: string, options: JsonOption): Promise<void> {
  await (await loadKeyRotation()).withKeyRotation((rotation) => rotation.revoke(keyId));
  printResult(
    options,
    { keyId },
    () => `Revoked ${keyId}. Tell those who hold a copy of the keys to fetch them again.`,
  );
}
