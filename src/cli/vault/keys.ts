import { readFileSync, statSync } from 'node:fs';
import { OperatorError } from '../../common/operator-error.js';
import { findBinding } from '../../modules/vault/binding.js';
import { rotateMasterKey } from '../../modules/vault/master-key-rotation.js';
import { generateMasterKey, VaultSite } from '../../modules/vault/vault-site.js';
import { MIN_KEY_LENGTH } from '../../modules/vault/vault.settings.js';
import { type JsonOption, printResult } from '../output/index.js';

export async function init(options: JsonOption & { replaces?: string[] }): Promise<void> {
  const site = await VaultSite.locate();
  const isMove = !options.replaces && (await isInUse(await site.vaultToMoveIn()));
  const { identity, store } = await (isMove ? site.moveIn() : site.init(options.replaces));
  if (options.replaces?.some((vaultId) => !identity.replaces.includes(vaultId))) {
    throw new OperatorError(
      `${store.location} already holds ${identity.vaultId}. A replacement needs an empty location.`,
    );
  }
  const key = site.keyFile ?? 'FOOTNOTE_VAULT_KEY';
  printResult(
    options,
    { ...identity, location: store.location },
    ({ vaultId, location }) =>
      `${vaultId} ${isMove ? 'has moved from the data directory to' : 'is at'} ${location}.\n${isMove ? 'Start every process with these settings. ' : ''}Keep a copy of ${key} elsewhere: nothing else opens it.`,
  );
}

/** Whether the service's database archives to that vault, and so would refuse a new one. */
async function isInUse(vaultId: string | undefined): Promise<boolean> {
  if (!vaultId) return false;
  const { withDatabase } = await import('../service-database.js');
  const { Database } = await import('../../common/database/index.js');
  const binding = await withDatabase((source) => findBinding(new Database(source, false)));
  return binding?.vaultId === vaultId;
}

export async function rotateKey(options: JsonOption & { newKeyFile?: string }): Promise<void> {
  const site = await VaultSite.locate();
  const newKey = options.newKeyFile ? readKeyFile(options.newKeyFile) : generateKeyFor(site);
  const rotation = { ...(await rotateMasterKey(site, newKey)), location: site.store.location };
  printResult(options, rotation, ({ vaultId, location, formerKeyFile, isFormerKeyKept }) => {
    const next = site.keyFile
      ? `It is in ${site.keyFile}: replace your copy.\nThe old key is kept as ${formerKeyFile}, for copies of the vault that were made before.`
      : 'Set FOOTNOTE_VAULT_KEY to it before any restart.';
    const kept = isFormerKeyKept
      ? '\nThe bucket keeps a hidden version under keys/ that the old key opens. It is deleted once the bucket allows.'
      : '';
    return `Only the new key opens ${vaultId} at ${location} now.\n${next}${kept}`;
  });
}

function readKeyFile(file: string): string {
  const key = statSync(file).isDirectory() ? '' : readFileSync(file, 'utf8').trim();
  if (/^[\x20-\x7e]+$/.test(key) && key.length >= MIN_KEY_LENGTH) return key;
  throw new OperatorError(
    `${file} must hold one line of ${MIN_KEY_LENGTH} or more random ASCII characters.`,
  );
}

/** A key that was only printed could be lost with the terminal, and the vault with it. */
function generateKeyFor({ keyFile }: VaultSite): string {
  if (keyFile) return generateMasterKey();
  throw new OperatorError(
    'The key comes from FOOTNOTE_VAULT_KEY, so give its successor with --new-key-file.',
  );
}
