import { IDENTITY_PATH } from './format/identity.js';
import { MasterKeys } from './format/master-keys.js';
import { prepareLocation, Vault } from './format/vault.js';
import type { FileStore } from './storage/file-store.js';
import type { ObjectStore } from './storage/object-store.js';
import { DamagedObject } from './vault-errors.js';

const CONCURRENT_COPIES = 16;

/**
 * Moves a vault on disk to an empty location, where `masterKey` opens it. The vault keeps its
 * identity, so its database and every backup stay valid. An interrupted move can be run again.
 */
export async function moveVault(
  vault: Vault,
  from: FileStore,
  to: ObjectStore,
  masterKey: string,
): Promise<Vault> {
  const keys = new MasterKeys(to, vault.identity.vaultId);
  if (!(await keys.has(masterKey))) await prepareLocation(to, vault.identity.vaultId);
  await vault.addMasterKey(masterKey, to);

  const copied = new Set<string>();
  const copy = async (paths: string[]) => {
    const pending = paths.filter((path) => !copied.has(path));
    while (pending.length > 0) {
      await Promise.all(
        pending.splice(0, CONCURRENT_COPIES).map((path) => copyObject(path, from, to)),
      );
    }
    for (const path of paths) copied.add(path);
  };
  const contents = async () =>
    (await from.paths()).filter((path) => /^(projects|revocations)\//.test(path));
  await copy(await contents());
  await copy([IDENTITY_PATH]);
  // A running service stops writing once the identity is gone. The second copy picks up what it
  // wrote until then.
  await from.remove([IDENTITY_PATH]);
  await copy(await contents());
  await from.removeAll();
  return Vault.open(to, masterKey);
}

async function copyObject(path: string, from: ObjectStore, to: ObjectStore): Promise<void> {
  const bytes = await from.read(path);
  if (!bytes) return;
  await to.create([{ path, bytes }]);
  if (!(await to.read(path))?.equals(bytes)) throw new DamagedObject(path, 'corrupt');
}
