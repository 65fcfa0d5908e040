import { fieldsOf, parseJson } from '../../../common/untrusted-json.js';
import type { ObjectStore } from '../storage/object-store.js';
import { WrongVault } from '../vault-errors.js';

export const IDENTITY_PATH = 'vault.json';
export const FORMAT = { format: 'footnote-vault', version: 1 } as const;

/** The contents of `vault.json`, the only object that is not encrypted. */
export interface VaultIdentity {
  format: string;
  version: number;
  vaultId: string;
  createdAt: string;
  /**
   * The ids of all earlier vaults. A database that is bound to one of them may switch to this one.
   */
  replaces: string[];
}

export async function findIdentity(store: ObjectStore): Promise<VaultIdentity | undefined> {
  const bytes = await store.read(IDENTITY_PATH);
  if (!bytes) return undefined;
  const identity = fieldsOf(parseJson(new TextDecoder().decode(bytes))) as Partial<VaultIdentity>;
  if (identity.format !== FORMAT.format || typeof identity.vaultId !== 'string') {
    throw new WrongVault(
      `${IDENTITY_PATH} at ${store.location} is damaged. Restore it from a copy.`,
    );
  }
  if (identity.version !== FORMAT.version) {
    throw new WrongVault(
      `The vault at ${store.location} has a format that this Footnote does not read. Upgrade it.`,
    );
  }
  if (!Array.isArray(identity.replaces)) {
    throw new WrongVault(
      `"replaces" in ${IDENTITY_PATH} at ${store.location} must be a list of ids.`,
    );
  }
  return identity as VaultIdentity;
}

export async function readIdentity(store: ObjectStore): Promise<VaultIdentity> {
  const identity = await findIdentity(store);
  if (identity) return identity;
  throw new WrongVault(
    `There is no vault at ${store.location}. Check FOOTNOTE_VAULT_URL and the mount, or make a new vault there with \`footnote vault init\`.`,
  );
}
