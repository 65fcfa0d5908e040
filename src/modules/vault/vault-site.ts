import { randomBytes } from 'node:crypto';
import { renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DataDirectory } from '../../common/data-directory/index.js';
import { OperatorError } from '../../common/operator-error.js';
import { readSettings } from '../../common/settings/setting.js';
import { findIdentity, readIdentity } from './format/identity.js';
import { Vault } from './format/vault.js';
import { FileStore, syncFolder } from './storage/file-store.js';
import type { ObjectStore } from './storage/object-store.js';
import { S3Settings } from './storage/s3.settings.js';
import { VaultSettings } from './vault.settings.js';

const KEY_FILE = 'vault-key';

export function generateMasterKey(): string {
  return randomBytes(32).toString('base64url');
}

/** Where the settings put the vault and its key. The service and the commands share it. */
export class VaultSite {
  private constructor(
    readonly store: ObjectStore,
    private readonly settings: VaultSettings,
    private readonly data: DataDirectory,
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
    const folder = url ? folderAt(url) : join(data.path, 'vault');
    return new VaultSite(new FileStore(folder), settings, data);
  }

  /** Only this one may be made without being asked for. */
  get isDefault(): boolean {
    return this.store.location === join(this.data.path, 'vault');
  }

  /** Undefined when the key comes from the environment. */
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
    // Where there is no vault, saying so helps more than saying that there is no key.
    await readIdentity(this.store);
    return Vault.open(this.store, this.masterKey());
  }

  /** A key is generated only for a new vault: it could not open one that exists. */
  async init(replaces?: string[]): Promise<Vault> {
    if (await findIdentity(this.store)) return this.open();
    const key = this.settings.key ?? this.data.secret(KEY_FILE, generateMasterKey);
    return Vault.init(this.store, key, replaces);
  }

  async rotateKey(newKey: string): Promise<void> {
    const { keyFile } = this;
    const vault = await this.open();
    await vault.addMasterKey(newKey);
    if (keyFile) {
      writeFileSync(`${keyFile}.new`, `${newKey}\n`, { mode: 0o600, flush: true });
      renameSync(`${keyFile}.new`, keyFile);
      await syncFolder(this.data.path);
    }
    await vault.retireMasterKeysBut(newKey);
  }
}

function folderAt(url: string): string {
  try {
    return resolve(fileURLToPath(url));
  } catch {
    throw new OperatorError('FOOTNOTE_VAULT_URL names no folder. Write a "%" in a path as %25.');
  }
}
