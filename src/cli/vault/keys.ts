import { readFileSync, statSync } from 'node:fs';
import { OperatorError } from '../../common/operator-error.js';
import { masterKeyId } from '../../modules/vault/format/master-keys.js';
import { generateMasterKey, VaultSite } from '../../modules/vault/vault-site.js';
import { MIN_KEY_LENGTH } from '../../modules/vault/vault.settings.js';
import { type JsonOption, printResult } from '../output/index.js';

export async function init(options: JsonOption & { replaces?: string[] }): Promise<void> {
  const site = await VaultSite.locate();
  const { identity, store } = await site.init(options.replaces);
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
      `${vaultId} is at ${location}.\nKeep a copy of ${key} elsewhere: nothing else opens it.`,
  );
}

export async function rotateKey(options: JsonOption & { newKeyFile?: string }): Promise<void> {
  const site = await VaultSite.locate();
  const { vaultId } = (await site.open()).identity;
  const newKey = options.newKeyFile ? keyIn(options.newKeyFile) : generatedFor(site);
  await site.rotateKey(newKey);
  printResult(options, { vaultId, keyId: masterKeyId(newKey, vaultId) }, () =>
    site.keyFile
      ? `Only the new key in ${site.keyFile} opens the vault now. Replace your copy of it.`
      : 'Only the new key opens the vault now. Set FOOTNOTE_VAULT_KEY to it before any restart.',
  );
}

function keyIn(file: string): string {
  const key = statSync(file).isDirectory() ? '' : readFileSync(file, 'utf8').trim();
  if (/^[\x20-\x7e]+$/.test(key) && key.length >= MIN_KEY_LENGTH) return key;
  throw new OperatorError(
    `${file} must hold one line of ${MIN_KEY_LENGTH} or more random ASCII characters.`,
  );
}

/** A key that was only printed could be lost with the terminal, and the vault with it. */
function generatedFor({ keyFile }: VaultSite): string {
  if (keyFile) return generateMasterKey();
  throw new OperatorError(
    'The key comes from FOOTNOTE_VAULT_KEY, so give its successor with --new-key-file.',
  );
}
