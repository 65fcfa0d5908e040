import { Database, sql } from '../../../common/database/index.js';
import { DocumentArchive, type DocumentArchivist, type DocumentKey } from '../../corpus/index.js';
import { batchesOf } from '../format/catalogue.js';
import type { Target } from '../format/notices.js';
import { covers } from '../format/standing.js';
import { VaultConnection } from '../vault-connection.js';
import { asOutage } from '../vault-errors.js';

/**
 * Searches the reports that are in the vault and have no receipt: those from before the database
 * was lost, or from after its backup.
 */
@DocumentArchive()
export class UnreceiptedReports implements DocumentArchivist {
  constructor(
    private readonly db: Database,
    private readonly connection: VaultConnection,
  ) {}

  has({ projectId, scope, documentId }: DocumentKey): Promise<boolean> {
    return this.anyUnder(projectId, { taskId: null, scope, documentId }).catch((error: unknown) => {
      throw asOutage(error);
    });
  }

  /** Whether any such report is of the target's task, or quotes its document or scope. */
  async anyUnder(projectId: string, target: Target): Promise<boolean> {
    const project = await (await this.connection.openVerified()).findProject(projectId);
    if (!project) return false;
    const receipts = await this.db.rows<{ batch: string | null }>(
      sql`SELECT DISTINCT batch FROM vault_receipts WHERE project_id = ${projectId}`,
    );
    const receipted = new Set(receipts.map(({ batch }) => batch));
    for await (const { manifests } of batchesOf(project, (batch) => !receipted.has(batch))) {
      if (manifests.some((manifest) => covers(target, manifest))) return true;
    }
    return false;
  }
}
