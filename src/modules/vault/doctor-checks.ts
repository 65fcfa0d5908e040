import { existsSync, statSync } from 'node:fs';
import { OperatorError } from '../../common/operator-error.js';
import { type Binding, bindingFault } from './binding.js';
import { findIdentity } from './format/identity.js';
import { DAMAGED_TOMBSTONE_ADVICE } from './format/notices.js';
import { DAMAGED_REVOCATION_ADVICE } from './format/revocations.js';
import { FileStore } from './storage/file-store.js';
import { VaultSite } from './vault-site.js';

interface VaultCheck {
  name: string;
  status: 'ok' | 'warning' | 'failed';
  detail: string;
}

interface DatabaseFacts {
  /** Undefined until the service has started on the database. */
  binding?: Binding;
  /** Postgres's data directory, if it is on this machine. */
  directory?: string;
}

/**
 * Runs the vault's checks for `footnote doctor`. It writes nothing but the vault's probe object.
 */
export async function checkVault(database: DatabaseFacts): Promise<VaultCheck[]> {
  try {
    const site = await VaultSite.locate();
    return [await checkAccess(site, database.binding), checkDisks(site, database.directory)];
  } catch (error) {
    if (!(error instanceof OperatorError)) throw error;
    return [{ name: 'vault', status: 'failed', detail: error.message }];
  }
}

async function checkAccess(site: VaultSite, binding?: Binding): Promise<VaultCheck> {
  const name = 'vault';
  const { location } = site.store;
  if (!binding && site.isDefault && !(await findIdentity(site.store))) {
    return { name, status: 'ok', detail: `It will be made at ${location} at the first start.` };
  }
  const fault = binding && (await bindingFault(site, binding));
  if (fault) throw new OperatorError(fault);
  const vault = await site.open();
  await vault.probe();
  const projects = await vault.projects();
  const revocations = await vault.revocations.damaged();
  if (revocations.length > 0) {
    const faults = revocations.map(({ message }) => message).join(' ');
    return { name, status: 'failed', detail: `${faults} ${DAMAGED_REVOCATION_ADVICE}` };
  }
  const damaged = (await Promise.all(projects.map((project) => project.damagedNotices()))).flat();
  if (damaged.length === 0) {
    const locking = (await site.store.locks()) ? ' and has Object Lock' : '';
    const detail = `The key opens ${vault.identity.vaultId} at ${location}, which takes writes${locking}.`;
    return { name, status: 'ok', detail };
  }
  const faults = damaged.map(({ damage }) => damage.message).join(' ');
  return damaged.some(({ kind }) => kind === 'tombstones')
    ? { name, status: 'failed', detail: `${faults} ${DAMAGED_TOMBSTONE_ADVICE}` }
    : { name, status: 'warning', detail: `${faults} See "A damaged notice" in docs/vault.md.` };
}

function checkDisks(site: VaultSite, databaseDirectory: string | undefined): VaultCheck {
  const name = 'vault disk';
  const vault = site.store instanceof FileStore ? diskOf(site.store.location) : undefined;
  const key = diskOf(site.keyFile);
  const database = diskOf(databaseDirectory);
  const advice = [
    vault !== undefined &&
      vault === database &&
      'The vault shares a disk with the database, so one failure takes both. Move it, and set FOOTNOTE_VAULT_URL.',
    key !== undefined &&
      (key === vault || key === database) &&
      `The vault key shares a disk with the ${key === vault ? 'vault' : 'database'}. Keep it elsewhere and set FOOTNOTE_VAULT_KEY: without it the vault cannot be read.`,
  ].filter((sentence) => sentence !== false);
  return advice.length > 0
    ? { name, status: 'warning', detail: advice.join(' ') }
    : { name, status: 'ok', detail: 'The vault shares no disk with its key or the database.' };
}

function diskOf(path: string | undefined): number | undefined {
  return path && existsSync(path) ? statSync(path).dev : undefined;
}
