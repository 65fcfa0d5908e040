import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { OperatorError } from '../../common/operator-error.js';
import { readIdentity } from './format/identity.js';
import { masterKeyId, MasterKeys } from './format/master-keys.js';
import { syncFolder } from './storage/file-store.js';
import { formerKeyName, type VaultSite } from './vault-site.js';

interface Rotation {
  vaultId: string;
  keyId: string;
  formerKeyFile: string | null;
  /** The storage still has a hidden version that the former key opens. */
  isFormerKeyKept: boolean;
}

/**
 * Replaces the master key and retires the old one. An old key file is kept in the data directory,
 * since a copy of the vault may still need it.
 */
export async function rotateMasterKey(site: VaultSite, newKey: string): Promise<Rotation> {
  const { keyFile } = site;
  // Fail early if there is no vault or no key, because the draft's folder may then be missing too.
  await readIdentity(site.store);
  site.masterKey();
  const draft = keyFile && claimDraft(keyFile, newKey);
  const { retire, ...rotation } = await addKey(site, newKey).catch((error: unknown) => {
    if (draft) rmSync(draft);
    throw error;
  });
  if (draft) {
    renameSync(draft, keyFile);
    await syncFolder(site.data.path);
  }
  return { ...rotation, isFormerKeyKept: await retire() };
}

async function addKey(site: VaultSite, newKey: string) {
  const vault = await site.open();
  const { vaultId } = vault.identity;
  let formerKeyFile: string | null = null;
  if (site.keyFile) {
    const name = formerKeyName(masterKeyId(site.masterKey(), vaultId));
    site.data.secret(name, () => site.masterKey());
    await syncFolder(site.data.path);
    formerKeyFile = join(site.data.path, name);
  }
  const keys = new MasterKeys(site.store, vaultId);
  const keyId = masterKeyId(newKey, vaultId);
  // List the old keys before adding the new one, so that two rotations from different machines
  // cannot retire each other's key.
  const former = (await keys.ids()).filter((id) => id !== keyId);
  await vault.addMasterKey(newKey);
  const retire = async () => {
    await keys.remove(former);
    return (await keys.hiddenIds()).some((id) => former.includes(id));
  };
  return { vaultId, keyId, formerKeyFile, retire };
}

/**
 * Writes the new key to a draft file. The draft is also a lock, since only one rotation can create
 * it.
 */
function claimDraft(keyFile: string, newKey: string): string {
  const draft = `${keyFile}.new`;
  try {
    writeFileSync(draft, `${newKey}\n`, { flag: 'wx', mode: 0o600, flush: true });
    return draft;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    throw new OperatorError(
      `Another rotation is under way. If it was cut short, remove ${draft} and try again.`,
    );
  }
}
