import { Injectable, Logger } from '@nestjs/common';
import { Database, sql } from '../../common/database/index.js';
import { sha256 } from '../../common/hashing.js';
import { ErasureService } from '../corpus/index.js';
import type { Receipt } from './entities/receipt.entity.js';
import { sourcesOf } from './format/manifest.js';
import { VaultConnection } from './vault-connection.js';
import { VaultFault } from './vault-errors.js';

interface ReportIdentity {
  projectId: string;
  taskId: string;
  sha256: string;
}

/**
 * Reads the vault's copy of a report. It checks tombstones, but the caller must have authorised the
 * read.
 */
@Injectable()
export class VaultReader {
  private readonly logger = new Logger(VaultReader.name);

  constructor(
    private readonly db: Database,
    private readonly connection: VaultConnection,
    private readonly erasures: ErasureService,
  ) {}

  /**
   * Resolves to the bytes with the report's hash. `damaged` also covers a copy that is absent or
   * unreachable.
   */
  async read(report: ReportIdentity): Promise<Buffer | 'withdrawn' | 'damaged'> {
    const { projectId, taskId, sha256: hash } = report;
    const receipt = await this.db.maybe<
      Pick<Receipt, 'status' | 'provenance' | 'stagedReport' | 'batch'>
    >(sql`
      SELECT status, provenance, staged_report, batch FROM vault_receipts
      WHERE (task_id, project_id, sha256) = (${taskId}, ${projectId}, ${hash})`);
    if (!receipt?.provenance) return 'damaged';
    const erased = await this.erasures.erased(this.db, projectId, sourcesOf(receipt.provenance));
    if (receipt.status === 'withdrawn' || erased.length > 0) return 'withdrawn';
    if (receipt.stagedReport && sha256(receipt.stagedReport) === hash) return receipt.stagedReport;
    if (receipt.batch === null) return 'damaged';
    try {
      const project = await (await this.connection.open()).findProject(projectId);
      return project ? (await project.blobs.readReports(receipt.batch))(hash) : 'damaged';
    } catch (error) {
      if (!(error instanceof VaultFault)) throw error;
      this.logger.warn({ msg: "The vault's copy of a report cannot be read", taskId, error });
      return 'damaged';
    }
  }
}
