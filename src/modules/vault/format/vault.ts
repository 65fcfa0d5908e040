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

/** What a file system, or a first start that was cut short, leaves in a place that is still free. */
const NOT_IN_THE_WAY = /^(\..*|lost\+found|keys|vault\.json)$/;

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

  /** Opens the vault that is there, if any. The identity is written last and the first one wins. */
  static async init(
    store: ObjectStore,
    masterKey: string,
    replaces: string[] = [],
  ): Promise<Vault> {
    const strangers = await strangersIn(store);
    if (await findIdentity(store)) return Vault.open(store, masterKey);
    const identity: VaultIdentity = {
      ...FORMAT,
      vaultId: newId('vault'),
      createdAt: new Date().toISOString(),
      replaces,
    };
    await makeRoom(store, identity.vaultId, strangers);
    await new MasterKeys(store, identity.vaultId).add(masterKey, randomBytes(SECRET_BYTES));
    await store.create([jsonObject(IDENTITY_PATH, identity)]);
    return Vault.open(store, masterKey);
  }

  /** A mount can go away under a running process, and must not be taken for an emptied vault. */
  async confirmIdentity(): Promise<void> {
    if ((await readIdentity(this.store)).vaultId === this.identity.vaultId) return;
    throw new WrongVault(`${this.store.location} now holds another vault.`);
  }

  /** Rejects unless the medium takes a write, and every project's key opens as it is stored now. */
  async probe(): Promise<void> {
    // Always the same object, so that probes do not pile up in a bucket that keeps versions.
    await this.store.create([{ path: 'tmp/probe', bytes: Buffer.from('probe') }]);
    await new Vault(this.store, this.identity, this.rootSecret).projects();
  }

  /** For secrets that are kept outside the vault. Rotating the master key does not change it. */
  keyFor(purpose: string): SealingKey {
    return new SealingKey(this.rootSecret, `${this.identity.vaultId} ${purpose}`);
  }

  addMasterKey(masterKey: string, store = this.store): Promise<void> {
    return new MasterKeys(store, this.identity.vaultId).add(masterKey, this.rootSecret);
  }

  /**
   * Reads again the keys that this process has in memory, without which it could vouch for reports
   * that nobody else can open. Writes back those that are damaged, and resolves to their paths.
   */
  async mendKeys(masterKey: string): Promise<string[]> {
    const keys = new MasterKeys(this.store, this.identity.vaultId);
    const mended = await keys.mend(masterKey, this.rootSecret);
    for (const [folder, { project, stored }] of [...this.opened]) {
      if (!(await damageOf(this.readProject(folder)))) continue;
      await this.confirmIdentity();
      await this.sealed.createVerified([jsonObject(project.keyReference, stored)]);
      mended.push(project.keyReference);
    }
    return mended;
  }

  /** What every project needs to be opened. */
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

  /** Gives the project a key if it has none. Of several processes that try at once, one wins. */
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

/** Rejects unless the place is free and fit for a vault. `strangers` may have been listed earlier. */
export async function makeRoom(
  store: ObjectStore,
  vaultId: string,
  strangers?: string[],
): Promise<void> {
  if ((strangers ?? (await strangersIn(store))).length > 0) {
    throw new WrongVault(`${store.location} is not empty and has no ${IDENTITY_PATH}.`);
  }
  await store.prepare();
  await expectWriteOnce(store, `keys/${vaultId}`);
}

async function strangersIn(store: ObjectStore): Promise<string[]> {
  return (await store.list('')).filter((name) => !NOT_IN_THE_WAY.test(name));
}

/** Some S3 servers ignore `If-None-Match`, which would let one project key replace another. */
async function expectWriteOnce(store: ObjectStore, path: string): Promise<void> {
  for (const text of ['first', 'second']) await store.create([{ path, bytes: Buffer.from(text) }]);
  const kept = await store.read(path);
  await store.remove([path]);
  if (kept?.toString() === 'first') return;
  throw new WrongVault(
    `${store.location} replaces objects that exist. A vault needs conditional writes (If-None-Match).`,
  );
}
