import { randomBytes } from 'node:crypto';
import { newId } from '../../../common/ids.js';
import type { ObjectStore } from '../storage/object-store.js';
import { WrongVault } from '../vault-errors.js';
import {
  FORMAT,
  IDENTITY_PATH,
  findIdentity,
  readIdentity,
  type VaultIdentity,
} from './identity.js';
import { MasterKeys } from './master-keys.js';
import { ProjectVault } from './project-vault.js';
import { StoredRevocations } from './revocations.js';
import { damageOf, jsonObject, SealedStore } from './sealed-store.js';
import { SealingKey } from '../../../common/sealing.js';

const SECRET_BYTES = 32;

/**
 * Entries that a file system, or an interrupted first start, leaves in a location that still counts
 * as empty.
 */
const IGNORED_ENTRIES = /^(\..*|lost\+found|keys|vault\.json)$/;

interface ProjectKey {
  projectId: string;
  secret: string;
}

/** An open vault. It needs no server and no database. */
export class Vault {
  readonly revocations: StoredRevocations;
  private readonly rootKey: SealingKey;
  private readonly sealed: SealedStore;
  private readonly opened = new Map<string, { project: ProjectVault; stored: ProjectKey }>();

  private constructor(
    readonly store: ObjectStore,
    readonly identity: VaultIdentity,
    private readonly rootSecret: Buffer,
  ) {
    this.rootKey = new SealingKey(rootSecret, identity.vaultId);
    this.sealed = new SealedStore(store, this.rootKey);
    this.revocations = new StoredRevocations(store, this.sealed);
  }

  static async open(store: ObjectStore, masterKey: string): Promise<Vault> {
    const identity = await readIdentity(store);
    const rootSecret = await new MasterKeys(store, identity.vaultId).unwrap(masterKey);
    return new Vault(store, identity, rootSecret);
  }

  /**
   * Creates a vault, or opens the one that is there. The identity is written last, so of concurrent
   * calls the first to write it wins.
   */
  static async init(
    store: ObjectStore,
    masterKey: string,
    replaces: string[] = [],
  ): Promise<Vault> {
    const foreignEntries = await foreignEntriesIn(store);
    if (await findIdentity(store)) return Vault.open(store, masterKey);
    const identity: VaultIdentity = {
      ...FORMAT,
      vaultId: newId('vault'),
      createdAt: new Date().toISOString(),
      replaces,
    };
    await prepareLocation(store, identity.vaultId, foreignEntries);
    await new MasterKeys(store, identity.vaultId).add(masterKey, randomBytes(SECRET_BYTES));
    await store.create([jsonObject(IDENTITY_PATH, identity)]);
    return Vault.open(store, masterKey);
  }

  /**
   * Checks that the storage still holds this vault. A mount can go away under a running process,
   * and must not be mistaken for an emptied vault.
   */
  async confirmIdentity(): Promise<void> {
    if ((await readIdentity(this.store)).vaultId === this.identity.vaultId) return;
    throw new WrongVault(`${this.store.location} now holds another vault.`);
  }

  /**
   * Rejects unless the storage accepts a write, and every project's stored key can be decrypted.
   */
  async probe(): Promise<void> {
    // Always the same object, so that probes do not pile up in a bucket that keeps versions.
    await this.store.create([{ path: 'tmp/probe', bytes: Buffer.from('probe') }]);
    await new Vault(this.store, this.identity, this.rootSecret).projects();
  }

  /**
   * Derives a key for secrets that are kept outside the vault. Rotating the master key does not
   * change it.
   */
  keyFor(purpose: string): SealingKey {
    return new SealingKey(this.rootSecret, `${this.identity.vaultId} ${purpose}`);
  }

  addMasterKey(masterKey: string, store = this.store): Promise<void> {
    return new MasterKeys(store, this.identity.vaultId).add(masterKey, this.rootSecret);
  }

  /**
   * Checks the stored copies of the keys that this process has in memory, rewrites those that are
   * damaged, and resolves to their paths. Otherwise the process could go on archiving reports that
   * no other can decrypt.
   */
  async repairKeys(masterKey: string): Promise<string[]> {
    const keys = new MasterKeys(this.store, this.identity.vaultId);
    const repaired = await keys.repair(masterKey, this.rootSecret);
    for (const [folder, { project, stored }] of [...this.opened]) {
      if (!(await damageOf(this.readProject(folder)))) continue;
      await this.confirmIdentity();
      await this.sealed.createVerified([jsonObject(project.keyReference, stored)]);
      repaired.push(project.keyReference);
    }
    return repaired;
  }

  /** Returns the paths of the objects that are needed to open any project. */
  async rootPaths(): Promise<string[]> {
    return [IDENTITY_PATH, ...(await new MasterKeys(this.store, this.identity.vaultId).paths())];
  }

  removeRetiredKeys(): Promise<void> {
    return new MasterKeys(this.store, this.identity.vaultId).removeHidden();
  }

  async projects(): Promise<ProjectVault[]> {
    const found = await Promise.all(
      (await this.store.list('projects'))
        .filter((name) => /^[\da-f]{32}$/.test(name))
        .map((name) => this.openProject(`projects/${name}`)),
    );
    return found.filter((project) => project !== undefined);
  }

  findProject(projectId: string): Promise<ProjectVault | undefined> {
    return this.openProject(this.folderOf(projectId));
  }

  /**
   * Opens a project's folder, creating its key if it has none. If several processes do so at once,
   * all use the first key written.
   */
  async project(projectId: string): Promise<ProjectVault> {
    const folder = this.folderOf(projectId);
    const existing = await this.openProject(folder);
    if (existing) return existing;
    const key: ProjectKey = { projectId, secret: randomBytes(SECRET_BYTES).toString('base64') };
    await this.sealed.create([jsonObject(`${folder}/key`, key)]);
    return this.readProject(folder);
  }

  private async openProject(folder: string): Promise<ProjectVault | undefined> {
    const known = this.opened.get(folder);
    if (known) return known.project;
    return (await this.store.list(folder)).length > 0 ? this.readProject(folder) : undefined;
  }

  private async readProject(folder: string): Promise<ProjectVault> {
    const stored = await this.sealed.readJson<ProjectKey>(`${folder}/key`);
    const { projectId, secret } = stored;
    const key = new SealingKey(Buffer.from(secret, 'base64'), this.identity.vaultId);
    const project = new ProjectVault(projectId, folder, this.store, key);
    this.opened.set(folder, { project, stored });
    return project;
  }

  private folderOf(projectId: string): string {
    return `projects/${this.rootKey.nameOf(projectId)}`;
  }
}

/**
 * Prepares a location for a new vault, and rejects unless it is empty and write-once.
 * `foreignEntries` is an earlier listing, if there is one.
 */
export async function prepareLocation(
  store: ObjectStore,
  vaultId: string,
  foreignEntries?: string[],
): Promise<void> {
  if ((foreignEntries ?? (await foreignEntriesIn(store))).length > 0) {
    throw new WrongVault(`${store.location} is not empty and has no ${IDENTITY_PATH}.`);
  }
  await store.prepare();
  await assertWriteOnce(store, `keys/${vaultId}`);
}

async function foreignEntriesIn(store: ObjectStore): Promise<string[]> {
  return (await store.list('')).filter((name) => !IGNORED_ENTRIES.test(name));
}

/** Some S3 servers ignore `If-None-Match`, which would let one project key replace another. */
async function assertWriteOnce(store: ObjectStore, path: string): Promise<void> {
  for (const text of ['first', 'second']) await store.create([{ path, bytes: Buffer.from(text) }]);
  const kept = await store.read(path);
  await store.remove([path]);
  if (kept?.toString() === 'first') return;
  throw new WrongVault(
    `${store.location} replaces objects that exist. A vault needs conditional writes (If-None-Match).`,
  );
}
