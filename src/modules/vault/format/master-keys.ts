import type { ObjectStore } from '../storage/object-store.js';
import { WrongVault } from '../vault-errors.js';
import { damageOf, SealedStore } from './sealed-store.js';
import { SealingKey } from '../../../common/sealing.js';

const FOLDER = 'keys';

/**
 * Returns an id that tells master keys apart without revealing them. The same key has another id in
 * each vault.
 */
export function masterKeyId(masterKey: string, vaultId: string): string {
  return new SealingKey(masterKey, vaultId).nameOf('key-id');
}

/**
 * Stores the vault's root secret, wrapped by each master key. Changing the master key therefore
 * rewrites only one small object.
 */
export class MasterKeys {
  constructor(
    private readonly store: ObjectStore,
    private readonly vaultId: string,
  ) {}

  add(masterKey: string, rootSecret: Buffer): Promise<void> {
    const wrapped = { path: this.pathOf(masterKey), bytes: rootSecret };
    return this.sealedBy(masterKey).createVerified([wrapped]);
  }

  async has(masterKey: string): Promise<boolean> {
    return (await this.store.read(this.pathOf(masterKey))) !== undefined;
  }

  async unwrap(masterKey: string): Promise<Buffer> {
    if (!(await this.has(masterKey))) {
      throw new WrongVault(
        `The vault key does not open the vault at ${this.store.location}. Set FOOTNOTE_VAULT_KEY to the key that it was made with, or last rotated to.`,
      );
    }
    return this.sealedBy(masterKey).read(this.pathOf(masterKey));
  }

  /**
   * Rewrites the wrapped secret if it is damaged, and resolves to its path if so. A retired key is
   * not restored.
   */
  async repair(masterKey: string, rootSecret: Buffer): Promise<string[]> {
    const path = this.pathOf(masterKey);
    const found = await damageOf(this.sealedBy(masterKey).read(path));
    if (!found || (found.damage === 'missing' && (await this.ids()).length > 0)) return [];
    await this.add(masterKey, rootSecret);
    return [path];
  }

  async ids(): Promise<string[]> {
    return (await this.store.list(FOLDER)).filter((name) => /^[\da-f]{32}$/.test(name));
  }

  async paths(): Promise<string[]> {
    return (await this.ids()).map((id) => `${FOLDER}/${id}`);
  }

  /**
   * Deletes retired keys. They may have leaked, so this is the only deletion that overrides Object
   * Lock.
   */
  async remove(keyIds: string[]): Promise<void> {
    await this.store.remove(keyIds.map((id) => `${FOLDER}/${id}`));
    const locks = await this.store.locks();
    for (const id of await this.hiddenIds()) {
      if (keyIds.includes(id)) await locks?.override(`${FOLDER}/${id}`);
    }
  }

  /**
   * Lists the retired keys that the storage has only hidden, because it could not delete them yet.
   */
  hiddenIds(): Promise<string[]> {
    return this.store.hidden(FOLDER);
  }

  /**
   * Tries again to delete hidden keys. It does nothing if no key is visible, since someone else has
   * then hidden the current one.
   */
  async removeHidden(): Promise<void> {
    if ((await this.ids()).length === 0) return;
    await this.store.remove((await this.hiddenIds()).map((id) => `${FOLDER}/${id}`));
  }

  private sealedBy(masterKey: string): SealedStore {
    return new SealedStore(this.store, new SealingKey(masterKey, this.vaultId));
  }

  private pathOf(masterKey: string): string {
    return `${FOLDER}/${masterKeyId(masterKey, this.vaultId)}`;
  }
}
