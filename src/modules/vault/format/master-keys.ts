import type { ObjectStore } from '../storage/object-store.js';
import { WrongVault } from '../vault-errors.js';
import { damageOf, SealedStore } from './sealed-store.js';
import { SealingKey } from '../../../common/sealing.js';

const FOLDER = 'keys';

/** Tells master keys apart without revealing them. It differs from one vault to the next. */
export function masterKeyId(masterKey: string, vaultId: string): string {
  return new SealingKey(masterKey, vaultId).nameOf('key-id');
}

/** A master key only wraps the root secret, so changing it rewrites one small object. */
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

  /** Resolves to the path, if it had to be written again. A key that was retired stays out. */
  async mend(masterKey: string, rootSecret: Buffer): Promise<string[]> {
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

  /** The old key may have leaked, so this is the one deletion that does not wait for a lock. */
  async remove(keyIds: string[]): Promise<void> {
    await this.store.remove(keyIds.map((id) => `${FOLDER}/${id}`));
    const locks = await this.store.locks();
    for (const id of await this.hiddenIds()) {
      if (keyIds.includes(id)) await locks?.override(`${FOLDER}/${id}`);
    }
  }

  /** Of retired keys that the storage would not yet let go. */
  hiddenIds(): Promise<string[]> {
    return this.store.hidden(FOLDER);
  }

  /** If no key is left in sight, someone else has hidden the current one. */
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
