import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DataDirectory } from '../../common/data-directory/index.js';
import { OperatorError } from '../../common/operator-error.js';
import { readSettings } from '../../common/settings/setting.js';
import { findIdentity, IDENTITY_PATH, readIdentity } from './format/identity.js';
import { masterKeyId, MasterKeys } from './format/master-keys.js';
import { Vault } from './format/vault.js';
import { FileStore } from './storage/file-store.js';
import type { ObjectStore } from './storage/object-store.js';
import { S3Settings } from './storage/s3.settings.js';
import { WrongVault } from './vault-errors.js';
import { moveVault } from './vault-move.js';
import { VaultSettings } from './vault.settings.js';

const KEY_FILE = 'vault-key';

export function generateMasterKey(): string {
  return randomBytes(32).toString('base64url');
}

/**
 * The vault's location and master key, as the settings give them. The service and the commands both
 * open the vault through it.
 */
export class VaultSite {
  private constructor(
    readonly store: ObjectStore,
    private readonly settings: VaultSettings,
    readonly data: DataDirectory,
  ) {}

  static async locate(
    settings = readSettings(VaultSettings),
    data = new DataDirectory(),
  ): Promise<VaultSite> {
    const { url } = settings;
    if (url?.startsWith('s3:')) {
      const { S3Store } = await import('./storage/s3-store.js');
      return new VaultSite(new S3Store(url, readSettings(S3Settings)), settings, data);
    }
    const folder = url ? folderAt(url) : defaultFolder(data);
    return new VaultSite(new FileStore(folder), settings, data);
  }

  /**
   * Whether this is the folder in the data directory, the only place where a vault is created
   * automatically.
   */
  get isDefault(): boolean {
    return this.store.location === defaultFolder(this.data);
  }

  /** The path of the key file, or undefined if the key comes from the environment. */
  get keyFile(): string | undefined {
    return this.settings.key ? undefined : join(this.data.path, KEY_FILE);
  }

  masterKey(): string {
    const key = this.settings.key ?? this.data.existingSecret(KEY_FILE);
    if (key) return key;
    throw new OperatorError(
      `The vault key is missing. Set FOOTNOTE_VAULT_KEY, or restore ${join(this.data.path, KEY_FILE)}.`,
    );
  }

  async open(): Promise<Vault> {
    // Read the identity first, so that a missing vault is reported before a missing key.
    const { vaultId } = await readIdentity(this.store);
    try {
      return await Vault.open(this.store, this.masterKey());
    } catch (error) {
      if (!(error instanceof WrongVault)) throw error;
      const keyIds = await new MasterKeys(this.store, vaultId).ids();
      const kept = keyIds.map((id) => join(this.data.path, formerKeyName(id))).find(existsSync);
      if (!kept) throw error;
      throw new WrongVault(
        `${error.message} That key is in ${kept}, since \`rotate-key\` was run on a copy of this vault.`,
      );
    }
  }

  /**
   * Opens the vault, creating it if there is none. A key is generated only for a new vault, since
   * it could not open an existing one.
   */
  async init(replaces?: string[]): Promise<Vault> {
    if (await findIdentity(this.store)) return this.open();
    const key = this.settings.key ?? this.data.secret(KEY_FILE, generateMasterKey);
    return Vault.init(this.store, key, replaces);
  }

  /**
   * Returns the id of the vault in the data directory, if it could be moved here because this
   * location is empty.
   */
  async vaultToMoveIn(): Promise<string | undefined> {
    if (this.isDefault || (await findIdentity(this.store))) return undefined;
    return (await findIdentity(new FileStore(defaultFolder(this.data))))?.vaultId;
  }

  /**
   * Moves the data directory's vault here. It may have been made with the generated key or with the
   * configured one.
   */
  async moveIn(): Promise<Vault> {
    const from = new FileStore(defaultFolder(this.data));
    const { vaultId } = await readIdentity(from);
    const key = this.masterKey();
    const isSameKey = await new MasterKeys(from, vaultId).has(key);
    const formerKey = isSameKey ? key : (this.data.existingSecret(KEY_FILE) ?? key);
    return moveVault(await Vault.open(from, formerKey), from, this.store, key);
  }

  /**
   * Restores the objects that a versioned bucket hides behind delete markers, and resolves to their
   * paths. Erased text still has its tombstone, so the next purge removes it again. Retired keys
   * have none, so they stay hidden.
   */
  async undelete(): Promise<string[]> {
    const hidden = await this.store.hidden('');
    await this.store.reveal(hidden.filter((path) => path === IDENTITY_PATH));
    const { vaultId } = await readIdentity(this.store);
    const ownKey = `keys/${masterKeyId(this.masterKey(), vaultId)}`;
    const restored = hidden.filter((path) => path === ownKey || !path.startsWith('keys/'));
    await this.store.reveal(restored);
    return restored;
  }
}

function defaultFolder(data: DataDirectory): string {
  return join(data.path, 'vault');
}

export function formerKeyName(keyId: string): string {
  return `${KEY_FILE}.${keyId}`;
}

function folderAt(url: string): string {
  try {
    return resolve(fileURLToPath(url));
  } catch {
    throw new OperatorError('FOOTNOTE_VAULT_URL names no folder. Write a "%" in a path as %25.');
  }
}
