import sql from 'sql-template-tag';
import type { Queryable } from '../../common/database/index.js';
import { findIdentity } from './format/identity.js';
import type { VaultSite } from './vault-site.js';

/** The vault and the master key that a database knows. */
export interface Binding {
  vaultId: string;
  keyId: string;
}

export function readBinding(db: Queryable): Promise<Binding | undefined> {
  return db.maybe(sql`SELECT vault_id, key_id FROM vault_binding`);
}

/** Why a database that is bound to `vaultId` cannot use what is at `site`, and what to do. */
export async function bindingFault(site: VaultSite, vaultId: string): Promise<string | undefined> {
  const found = await findIdentity(site.store);
  if (found?.vaultId === vaultId || found?.replaces === vaultId) return undefined;
  return (
    `This database archives to ${vaultId}, but ${site.store.location} holds ` +
    `${found?.vaultId ?? 'no vault'}. Check FOOTNOTE_VAULT_URL and the mount. If the vault is ` +
    `lost for good, run \`footnote vault init --replaces ${vaultId}\` on an empty location.`
  );
}
