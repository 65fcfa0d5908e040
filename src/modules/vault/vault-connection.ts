import { Injectable, Logger } from '@nestjs/common';
import { DataDirectory } from '../../common/data-directory/index.js';
import { Database, sql, type Transaction } from '../../common/database/index.js';
import { PRODUCT_VERSION } from '../../common/product.js';
import type { SealingKey } from '../../common/sealing.js';
import { AuditLog, SYSTEM_ACTOR } from '../audit/index.js';
import { bindingFault, type Binding, readBinding } from './binding.js';
import type { PublisherInfo } from './format/manifest.js';
import { masterKeyId } from './format/master-keys.js';
import type { Vault } from './format/vault.js';
import { VaultFault, WrongVault } from './vault-errors.js';
import { VaultSite } from './vault-site.js';
import { VaultSettings } from './vault.settings.js';

interface Connected {
  vault: Vault;
  database: PublisherInfo['database'];
}

/** Opens the vault that this database is bound to, and no other. */
@Injectable()
export class VaultConnection {
  private readonly logger = new Logger(VaultConnection.name);
  private connecting: Promise<Connected> | undefined;

  constructor(
    private readonly db: Database,
    private readonly audit: AuditLog,
    private readonly settings: VaultSettings,
    private readonly data: DataDirectory,
  ) {}

  site(): Promise<VaultSite> {
    return VaultSite.locate(this.settings, this.data);
  }

  async open(): Promise<Vault> {
    return (await this.connected()).vault;
  }

  /**
   * Derives a key for secrets that the database holds. Resolves to undefined while the vault cannot
   * be opened.
   */
  async keyFor(purpose: string): Promise<SealingKey | undefined> {
    try {
      return (await this.open()).keyFor(purpose);
    } catch (error) {
      if (error instanceof VaultFault) return undefined;
      throw error;
    }
  }

  /**
   * Opens the vault and checks that the storage still holds it. Use this before writing, deleting,
   * or treating a missing object as lost.
   */
  async openVerified(): Promise<Vault> {
    const vault = await this.open();
    await vault.confirmIdentity();
    return vault;
  }

  async publisherInfo(): Promise<PublisherInfo> {
    const { database } = await this.connected();
    return { database, publisher: { version: PRODUCT_VERSION, at: new Date().toISOString() } };
  }

  private connected(): Promise<Connected> {
    this.connecting ??= this.connect().catch((error: unknown) => {
      this.connecting = undefined;
      throw error;
    });
    return this.connecting;
  }

  private async connect(): Promise<Connected> {
    const site = await this.site();
    const known = await readBinding(this.db);
    const fault = known && (await bindingFault(site, known));
    if (fault) throw new WrongVault(fault);
    const vault = !known && site.isDefault ? await site.init() : await site.open();
    const { vaultId, replaces } = vault.identity;
    const binding = { vaultId, replaces, keyId: masterKeyId(site.masterKey(), vaultId) };
    const database = await this.db.transaction((tx) => this.bind(tx, binding));
    return { vault, database };
  }

  /**
   * Binds the database to the open vault. If the vault is the same and the key differs, the key has
   * been rotated.
   */
  private async bind(tx: Transaction, { vaultId, replaces, keyId }: Binding) {
    const before = await tx.one<Binding & { id: string; schemaVersion: string }>(sql`
      INSERT INTO vault_binding (vault_id, replaces, key_id) VALUES (${vaultId}, ${replaces}, ${keyId})
      ON CONFLICT (only_row) DO UPDATE SET only_row = true
      RETURNING vault_id, key_id, database_id AS id,
        (SELECT max(timestamp)::text FROM migrations) AS schema_version`);
    const isReplacement = before.vaultId !== vaultId;
    if (isReplacement && !replaces.includes(before.vaultId)) {
      throw new WrongVault(`Another process has just bound this database to ${before.vaultId}.`);
    }
    if (isReplacement) await forgetVaultContents(tx);
    if (before.keyId !== keyId) {
      await tx.run(sql`
        UPDATE vault_binding SET vault_id = ${vaultId}, replaces = ${replaces}, key_id = ${keyId}`);
      const action = isReplacement ? 'vault.replaced' : 'vault.key_rotated';
      const details = { formerVaultId: before.vaultId, keyId };
      await this.audit.record(tx, {
        projectId: null,
        actor: SYSTEM_ACTOR,
        action,
        resource: vaultId,
        details,
      });
      this.logger.log({ msg: 'The vault or its key has changed', action, vaultId });
    }
    return { id: before.id, schemaVersion: before.schemaVersion };
  }
}

async function forgetVaultContents(tx: Transaction): Promise<void> {
  await tx.run(sql`
    UPDATE vault_receipts
    SET batch = NULL, status = CASE status WHEN 'archived' THEN 'lost' ELSE status END
    WHERE batch IS NOT NULL`);
  await tx.run(sql`DELETE FROM vault_sources WHERE staged_text IS NULL`);
  await tx.run(sql`UPDATE vault_notices SET written_at = NULL`);
}
