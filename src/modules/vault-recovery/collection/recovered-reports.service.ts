import { Injectable } from '@nestjs/common';
import { type Page, readPage } from '../../../common/api/index.js';
import { Database, sql } from '../../../common/database/index.js';
import { sha256 } from '../../../common/hashing.js';
import { Problem } from '../../../common/problem.js';
import { unavailable } from '../../artifacts/index.js';
import type { Principal } from '../../auth/index.js';
import { isWithdrawn, sourcesOf } from '../../vault/index.js';
import type { RecoveredReportQuery } from '../api/recovery.inputs.js';
import type { RecoveredReportView } from '../api/recovery.views.js';
import type { RecoveryItem } from '../entities/recovery-item.entity.js';

type CollectedItem = Pick<RecoveryItem, 'recoveryId' | 'manifest' | 'report' | 'sha256'>;

/**
 * Serves recovered reports, to a project's admins only: the access lists that guarded their text
 * were lost with the database.
 */
@Injectable()
export class RecoveredReportsService {
  constructor(private readonly db: Database) {}

  list({ projectId }: Principal, query: RecoveredReportQuery): Promise<Page<RecoveredReportView>> {
    return readPage<RecoveredReportView>(
      query,
      ({ artifactId }) => artifactId,
      (take, after = '') =>
        this.db.rows(sql`
          SELECT artifact_id, recovery_id, task_id, sha256, manifest,
            '/v1/recovered-reports/' || artifact_id AS report_url
          FROM recovery_items
          WHERE collected AND project_id = ${projectId} AND artifact_id > ${after}
            AND recovery_id = coalesce(${query.recoveryId}, recovery_id)
            AND task_id = coalesce(${query.taskId}, task_id)
            AND NOT ${isWithdrawn(sql`manifest`)}
          ORDER BY artifact_id LIMIT ${take}`),
    );
  }

  async report(caller: Principal, artifactId: string): Promise<Buffer> {
    const item = await this.find(caller, artifactId);
    return verifiedBytes(item.report, item.sha256);
  }

  async source(caller: Principal, artifactId: string, documentVersion: string): Promise<Buffer> {
    const { recoveryId, manifest } = await this.find(caller, artifactId);
    const member = sourcesOf(manifest).find((source) => source.documentVersion === documentVersion);
    if (!member) {
      const detail = "The report quotes no such version. Take one from its manifest's members.";
      throw Problem.notFound('DOCUMENT_NOT_FOUND', detail);
    }
    const source = await this.db.maybe<{ text: Buffer }>(sql`
      SELECT text FROM recovery_sources
      WHERE (recovery_id, project_id, sha256) = (${recoveryId}, ${caller.projectId}, ${member.sha256})`);
    return verifiedBytes(source?.text, member.sha256);
  }

  private async find({ projectId }: Principal, artifactId: string): Promise<CollectedItem> {
    const item = await this.db.maybe<CollectedItem & { withdrawn: boolean }>(sql`
      SELECT recovery_id, manifest, report, sha256, ${isWithdrawn(sql`manifest`)} AS withdrawn
      FROM recovery_items WHERE collected AND (project_id, artifact_id) = (${projectId}, ${artifactId})`);
    if (item?.withdrawn) throw unavailable('withdrawn');
    if (item) return item;
    const detail = 'No such report has been recovered. GET /v1/recovered-reports lists them.';
    throw Problem.notFound('REPORT_NOT_FOUND', detail);
  }
}

function verifiedBytes(bytes: Buffer | null | undefined, hash: string): Buffer {
  if (bytes && sha256(bytes) === hash) return bytes;
  throw unavailable('damaged');
}
