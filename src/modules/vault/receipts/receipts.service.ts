import { Injectable } from '@nestjs/common';
import type { Page } from '../../../common/api/index.js';
import { Database, sql } from '../../../common/database/index.js';
import { newestFirst } from '../../../common/database/newest-first.js';
import { Problem } from '../../../common/problem.js';
import type { ReceiptQuery } from '../api/vault.inputs.js';
import type { VaultView } from '../api/vault.views.js';
import type { Binding } from '../binding.js';
import { Receipt } from '../entities/receipt.entity.js';
import { vaultBacklog } from '../publication/backlog.js';
import { VaultConnection } from '../vault-connection.js';
import { VaultFault } from '../vault-errors.js';

/** Reads receipts and the vault's status for the API. */
@Injectable()
export class ReceiptsService {
  constructor(
    private readonly db: Database,
    private readonly connection: VaultConnection,
  ) {}

  list(query: ReceiptQuery): Promise<Page<Receipt>> {
    const { projectId, status } = query;
    return newestFirst(this.db, Receipt, 'taskId', query, { projectId, status });
  }

  async get(taskId: string): Promise<Receipt> {
    const receipt = await this.db.orm.findOneBy(Receipt, { taskId });
    if (receipt) return receipt;
    throw Problem.notFound(
      'RECEIPT_NOT_FOUND',
      'That task has no receipt. Only live tasks that end with a report get one.',
    );
  }

  async status(): Promise<VaultView> {
    const binding = await this.db.one<Pick<Binding, 'vaultId' | 'keyId'>>(
      sql`SELECT vault_id, key_id FROM vault_binding`,
    );
    const known = { ...binding, ...(await vaultBacklog(this.db)) };
    const { location } = (await this.connection.site()).store;
    try {
      await (await this.connection.openVerified()).probe();
      return { ...known, location, fault: await this.publisherFault(known.oldestStagedAt) };
    } catch (error) {
      if (!(error instanceof VaultFault)) throw error;
      return { ...known, location, fault: error.message };
    }
  }

  /**
   * Returns the publisher's last error, for as long as a report that it delayed is still staged.
   */
  private async publisherFault(waitingSince: Date | null): Promise<string | null> {
    const last = await this.db.maybe<{ fault: string }>(sql`
      SELECT publisher_fault AS fault FROM vault_binding WHERE publisher_fault_at >= ${waitingSince}`);
    return last?.fault ?? null;
  }
}
