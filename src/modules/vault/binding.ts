import sql from 'sql-template-tag';
import type { Queryable } from '../../common/database/index.js';
import { findIdentity } from './format/identity.js';
import type { VaultSite } from './vault-site.js';

/** The vault and master key that a database is bound to. */
export interface Binding {
  vaultId: string;
  /** The ids of the vaults that this one replaced, which older backups are bound to. */
  replaces: string[];
  keyId: string;
}

export function readBinding(db: Queryable): Promise<Binding | undefined> {
  return db.maybe(sql`SELECT vault_id, replaces, key_id FROM vault_binding`);
}

/** Like `readBinding`, for a database that may never have been migrated. */
export async function findBinding(db: Queryable): Promise<Binding | undefined> {
  const hasTable = await db.maybe(sql`SELECT WHERE to_regclass('vault_binding') IS NOT NULL`);
  return hasTable ? readBinding(db) : undefined;
}

/**
 * Returns why a database cannot use the vault at `site`, with advice, or undefined if it can. A new
 * vault is the last resort: beside a restored database, it would lack the tombstones and holds made
 * since the backup.
 */
export async function bindingFault(
  site: VaultSite,
  { vaultId, replaces }: Binding,
): Promise<string | undefined> {
  const found = await findIdentity(site.store);
  const lineage = [...replaces, vaultId];
  const unlisted = lineage.filter((id) => !found?.replaces.includes(id));
  if (found?.vaultId === vaultId || unlisted.length === 0) return undefined;
  const { location } = site.store;
  const init = `run \`footnote vault init --replaces ${lineage.join(' --replaces ')}\` on an empty location`;
  if (found && !unlisted.includes(vaultId)) {
    return (
      `${found.vaultId} at ${location} replaces ${vaultId}, but not ${unlisted.join(' or ')} before ` +
      `it, so older backups could not use it. If it is still unused, ${init}. Otherwise add ` +
      'what is missing to "replaces" in its vault.json.'
    );
  }
  if (!found && (await site.vaultToMoveIn()) === vaultId) {
    return `This database archives to the vault in the data directory, and ${location} holds no vault. Run \`footnote vault init\` to move it there.`;
  }
  const advice = found
    ? `If that vault has succeeded this database's, add ${unlisted.join(' and ')} to "replaces" in its vault.json.`
    : 'If the vault has been replaced, use its newest successor: a new one would undo the erasures ' +
      `and holds that this database has missed. Only if it is lost and has no successor, ${init}.`;
  return (
    `This database archives to ${vaultId}, but ${location} holds ${found?.vaultId ?? 'no vault'}. ` +
    `Check FOOTNOTE_VAULT_URL and the mount. ${advice}`
  );
}
