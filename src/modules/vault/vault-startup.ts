import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { Database, sql } from '../../common/database/index.js';
import { OperatorError } from '../../common/operator-error.js';
import type { Binding } from './binding.js';
import { masterKeyId } from './format/master-keys.js';
import { VaultConnection } from './vault-connection.js';
import { VaultFault, WrongVault } from './vault-errors.js';
import { NoticeSync } from './withdrawal/notice-sync.js';

/**
 * Identifies this copy of the database. It changes when a dump is loaded, into this server or any
 * other.
 */
const DATABASE_COPY_ID = sql`concat_ws('/',
  (SELECT system_identifier FROM pg_control_system()),
  (SELECT oid FROM pg_database WHERE datname = current_database()),
  'vault_binding'::regclass::oid)`;

/**
 * Before anything is served, checks that the vault and key are those of this database, and
 * exchanges notices and revocations with the vault. A new or restored database cannot start without
 * the vault.
 */
@Injectable()
export class VaultStartup implements OnModuleInit {
  private readonly logger = new Logger(VaultStartup.name);

  constructor(
    private readonly db: Database,
    private readonly connection: VaultConnection,
    private readonly notices: NoticeSync,
  ) {}

  async onModuleInit(): Promise<void> {
    try {
      const count = await this.notices.pull();
      if (count > 0)
        this.logger.log({ msg: "Applied the vault's tombstones, holds and revocations", count });
      await this.db.statement((tx) =>
        tx.run(sql`UPDATE vault_binding SET reconciled_copy = ${DATABASE_COPY_ID}`),
      );
      await this.notices.push();
    } catch (error) {
      if (!(error instanceof VaultFault) || error instanceof WrongVault) throw error;
      await this.assertSafeWithoutVault(error);
      this.logger.warn({ msg: 'Starting without the vault. Archiving is delayed.', error });
    }
  }

  private async assertSafeWithoutVault(outage: VaultFault): Promise<void> {
    const known = await this.db.maybe<Pick<Binding, 'vaultId' | 'keyId'>>(
      sql`SELECT vault_id, key_id FROM vault_binding WHERE reconciled_copy = ${DATABASE_COPY_ID}`,
    );
    if (!known) {
      throw new OperatorError(
        `${outage.message} A new or restored database cannot start without the vault's tombstones and revocations.`,
      );
    }
    const masterKey = (await this.connection.site()).masterKey();
    if (masterKeyId(masterKey, known.vaultId) !== known.keyId) {
      throw new OperatorError(
        `${outage.message} And FOOTNOTE_VAULT_KEY is not the key that this database knows.`,
      );
    }
  }
}
